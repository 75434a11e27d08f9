// Runs beside the app's own scripts: it says HELLO, and offers them `window.muster`.
import { APP_META, CUT, PAGE_PROTOCOL, SDK_BINDING, type SdkSettings } from '../page-api.js';

const MAX_VALUES = 5000;
const MAX_DEPTH = 12;

interface Muster {
  store(name: string, source: (() => unknown) | { getState(): unknown }): void;
  signal(name: string, detail?: unknown): void;
  notApplicable(...capabilities: string[]): void;
  adapter(name: string): void;
}

const page = window as unknown as Record<string, unknown> & { muster?: Muster };

/** As JSON, whatever it holds and however large it is. */
function plain(root: unknown): unknown {
  let left = MAX_VALUES;
  function copy(value: unknown, above: unknown[]): unknown {
    if (--left < 0 || above.length > MAX_DEPTH) return CUT;
    if (typeof value === 'bigint') return String(value);
    if (typeof value === 'function' || typeof value === 'symbol') return undefined;
    if (typeof value !== 'object' || value === null) return value;
    if (above.includes(value)) return '[circular]';
    if (value instanceof Date) return value.toJSON();
    if (value instanceof Node) return `[${value.nodeName}]`;
    const inner = (each: unknown): unknown => copy(each, [...above, value]);
    if (Array.isArray(value) || value instanceof Set) return [...value].slice(0, MAX_VALUES).map(inner);
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    return Object.fromEntries(entries.slice(0, MAX_VALUES).map(([key, each]) => [key, inner(each)]));
  }
  return copy(root, []);
}

function step(value: unknown, key: string): unknown {
  if (value instanceof Map) return value.get(key);
  return value !== null && value !== undefined && Object.hasOwn(value, key)
    ? (value as Record<string, unknown>)[key]
    : undefined;
}

function stack(): string[] {
  const roots = [document, document.body, ...(document.body?.children ?? [])];
  const keys = roots.flatMap((root) => Object.keys(root ?? {}));
  const found = {
    vite: document.querySelector('script[src$="/@vite/client"]'),
    next: page.next ?? page.__NEXT_DATA__,
    react: keys.some((key) => key.startsWith('__reactContainer')),
    vue: keys.includes('__vue_app__'),
    svelte: page.__svelte,
    angular: document.querySelector('[ng-version]'),
  };
  return Object.entries(found).flatMap(([name, sign]) => (sign ? name : []));
}

export function start({ token, origins }: SdkSettings): void {
  const binding = page[SDK_BINDING] as ((message: string) => void) | undefined;
  const { stringify } = JSON;
  const send = (message: object): void =>
    binding?.(stringify({ ...message, token, protocol: PAGE_PROTOCOL }));
  if (!origins.includes(origin)) {
    // The app's host on a port that is not allowed is worth a word. Other sites are left alone.
    if (origins.some((allowed) => new URL(allowed).hostname === location.hostname)) send({ kind: 'hello' });
    return;
  }
  if (window !== top) return;

  const stores = new Map<string, () => unknown>();
  const notApplicable = new Set<string>();
  const adapters = new Set<string>();
  const isLate = document.readyState !== 'loading';
  let isOver = false;

  function hello(): void {
    // The plugin's announcement is in the head, so that has to be parsed first.
    if (isOver || document.readyState === 'loading') return;
    send({
      kind: 'hello',
      isLate,
      stack: stack(),
      hasStore: stores.size > 0,
      notApplicable: [...notApplicable],
      adapters: [...adapters],
      app: document.querySelector<HTMLMetaElement>(`meta[name=${APP_META}]`)?.content,
    });
  }

  const muster: Muster = {
    store(name, source) {
      stores.set(String(name), typeof source === 'function' ? source : () => source.getState());
      hello();
    },
    signal(name, detail) {
      if (!isOver) send({ kind: 'signal', name: String(name), detail: plain(detail) });
    },
    notApplicable(...capabilities) {
      for (const name of capabilities.flat()) notApplicable.add(String(name));
      hello();
    },
    adapter(name) {
      adapters.add(String(name));
      hello();
    },
  };

  const forWorker = {
    hello,
    stores: () => [...stores.keys()],
    read: (name: string, path: string[]) => plain(path.reduce(step, stores.get(name)?.())),
    leave() {
      isOver = true;
      if (page.muster === muster) delete page.muster;
      delete page[SDK_BINDING];
      delete page.__musterSdk;
    },
  };
  Object.defineProperty(page, '__musterSdk', { value: forWorker, configurable: true });
  page.muster = muster;
  addEventListener('DOMContentLoaded', hello, { once: true });
  dispatchEvent(new Event('muster:ready'));
  hello();
}
