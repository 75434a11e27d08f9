import { isDeepStrictEqual } from 'node:util';
import { HIDDEN, type ElementTarget, type PredicateLeaves } from '#protocol';
import { saysLike } from '../console.js';
import type { Found } from '../elements.js';
import { Fault } from '../fault.js';
import { CUT } from '../page-api.js';
import { isLike } from '../traffic.js';
import type { StepContext } from './context.js';
import type { Finding, Leaf } from './logic.js';

const QUIET_MS = 300;

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();
const quote = ({ secrets }: StepContext, text: string): string => `"${secrets.excerpt(text, 500)}"`;

function reads(text: string, { contains, equals }: PredicateLeaves['route']): boolean {
  return text.includes(squeeze(contains ?? '')) && (equals === undefined || text === squeeze(equals));
}

/** With entries that are dropped or unfinished, a count is only a lower bound. */
function counted(matches: number, wanted: number | undefined, unknown: number): boolean | null {
  if (wanted === undefined ? matches > 0 : matches > wanted) return wanted === undefined;
  return unknown > 0 ? null : matches === wanted;
}

function latest(context: StepContext, entries: string[]): string {
  return (
    entries
      .slice(-5)
      .map((entry) => context.secrets.excerpt(entry, 200))
      .join(', ') || 'none'
  );
}

/** Judges the one element that the target names. A failure then points at its source, where it has one. */
async function onElement(
  context: StepContext,
  target: ElementTarget,
  judge: (found: Found) => Finding,
): Promise<Finding> {
  const { elements, sightings, dom } = context;
  const found = await elements.one(target);
  if (found instanceof Fault) {
    const needsId = found.code === 'ambiguous' && !('testId' in target);
    const gaps = needsId ? [{ kind: 'missing-testid' as const, missing: JSON.stringify(target) }] : [];
    return { holds: null, seen: found.message.replace(/\.$/, ''), gaps };
  }
  const { holds, seen } = judge(found);
  if (found.source) return { holds, seen: `${seen} (${found.source})` };
  const gap = sightings.has((await dom.top()).url, 'source')
    ? { kind: 'no-source-mapping' as const, missing: found.testId ?? elements.label(found) }
    : { kind: 'source-mapping-off' as const, missing: 'data-muster-source' };
  return { holds, seen, gaps: [gap] };
}

function statesOf({ isDisabled, checked, isFocused }: Found): string[] {
  const checks = checked === undefined ? [] : [checked ? 'checked' : 'unchecked'];
  return ['visible', isDisabled ? 'disabled' : 'enabled', ...checks, ...(isFocused ? ['focused'] : [])];
}

export async function pageText({ dom }: StepContext): Promise<string> {
  const texts = await dom.across(async (frame) => {
    if (frame.parent) {
      const owner = await dom.ownerOf(frame);
      if (!(await dom.call(owner.frame, 'facts', owner))?.isVisible) return [];
    }
    return [await dom.call(frame, 'text')];
  });
  return squeeze(texts.join(' '));
}

const LATE_HINT = 'the tab was open before the drive, so refresh it to let the app register';

const LEAVES: {
  [Kind in keyof PredicateLeaves]: (
    context: StepContext,
    test: PredicateLeaves[Kind],
  ) => Finding | Promise<Finding>;
} = {
  async element(context, { target, is = 'visible', count, value }) {
    const { length } = await context.elements.matching(target);
    const seen = `${length} visible`;
    if (count !== undefined && length !== count) return { holds: false, seen };
    if (is === 'hidden') return { holds: length === 0, seen };
    if (is === 'visible' && value === undefined) return { holds: count !== undefined || length > 0, seen };
    return onElement(context, target, (found) => {
      if (value !== undefined && found.isPassword)
        return { holds: null, seen: 'a password, which is never read' };
      const states = statesOf(found);
      const holding = found.value === undefined ? '' : `, holding ${quote(context, found.value)}`;
      return {
        holds: states.includes(is) && (value === undefined || found.value === value),
        seen: `${context.elements.label(found)}: ${states.join(', ')}${holding}`,
      };
    });
  },

  async text(context, test) {
    const judge = (text: string): Finding => ({ holds: reads(text, test), seen: quote(context, text) });
    return test.target
      ? onElement(context, test.target, ({ text }) => judge(text))
      : judge(await pageText(context));
  },

  async route(context, test) {
    const { url } = await context.dom.top();
    const { pathname, search, hash } = new URL(url);
    const route = pathname + search + hash;
    const { actedAt } = context.navigation;
    if (actedAt && actedAt !== url) context.sightings.close(url, 'no-route-signal');
    const gaps =
      actedAt === url ? [{ kind: 'no-route-signal' as const, missing: `a route after ${pathname}` }] : [];
    return { holds: reads(route, test), seen: quote(context, route), gaps };
  },

  net(context, test) {
    const { entries, dropped } = context.traffic.log;
    const ended = entries.filter(({ status, failure }) => (status ?? failure) !== undefined);
    const like = ended.filter((exchange) => isLike(exchange, test));
    const shown = (like.length > 0 ? like : entries).map(
      (each) => `${each.method} ${each.url} ${each.status ?? each.failure ?? 'open'}`,
    );
    const { url, method } = test;
    const { length: open } = context.traffic.unanswered().filter((each) => isLike(each, { url, method }));
    const waiting = open > 0 ? `, and ${open} with no answer yet` : '';
    const seen = `${like.length} such requests${waiting} (latest: ${latest(context, shown)})`;
    return { holds: counted(like.length, test.count, dropped + open), seen };
  },

  console(context, test) {
    const { entries, dropped } = context.lines;
    const like = entries.filter((line) => saysLike(line, test));
    const shown = (like.length > 0 ? like : entries).map(({ level, text }) => `${level} ${text}`);
    const lost = dropped > 0 ? `, with ${dropped} earlier lines no longer kept` : '';
    const seen = `${like.length} such lines${lost} (latest: ${latest(context, shown)})`;
    return { holds: counted(like.length, undefined, dropped), seen };
  },

  async state(context, { store, path, equals, contains }) {
    const { sdk, sightings, dom } = context;
    const { url } = await dom.top();
    const stores = await sdk.stores();
    if (!stores.includes(store)) {
      if (sightings.isLate(url)) return { holds: null, seen: `no store ${store}: ${LATE_HINT}` };
      const kind = sightings.has(url, 'state') ? 'undeclared-change' : 'no-store-registered';
      const gaps = [{ kind, missing: store } as const];
      return { holds: null, seen: `no store ${store} (registered: ${latest(context, stores)})`, gaps };
    }
    const value = await sdk.read(store, path);
    if (value === undefined) {
      const missing = path ? `${store}.${path}` : store;
      return { holds: false, seen: 'no such value', gaps: [{ kind: 'undeclared-change', missing }] };
    }
    sightings.close(url, 'undeclared-change');
    const json = JSON.stringify(value);
    if (value === HIDDEN && (equals ?? contains) !== undefined)
      return { holds: null, seen: 'a secret, which is never read' };
    const isEqual =
      equals === undefined || isDeepStrictEqual(JSON.parse(json), JSON.parse(JSON.stringify(equals)));
    const holds = isEqual && (typeof value === 'string' ? value : json).includes(contains ?? '');
    // What was looked for may be in the part that was not read.
    const isPartial = [HIDDEN, CUT].some((mark) => json.includes(JSON.stringify(mark)));
    return { holds: holds || (isPartial ? null : false), seen: context.secrets.excerpt(json, 500) };
  },

  async signal(context, { name, count }) {
    const { sdk, sightings, dom } = context;
    const { url } = await dom.top();
    const names = sdk.signals.entries.map((signal) => signal.name);
    const { length } = names.filter((each) => each === name);
    return {
      holds: counted(length, count, sdk.signals.dropped),
      seen: `${length} such signals (latest: ${latest(context, names)})`,
      gaps: sightings.has(url, 'signal') ? [] : [{ kind: 'no-signal-on-mutation', missing: name }],
    };
  },

  async settled({ dom, traffic }, { quietMs = QUIET_MS }) {
    const [page, network] = [await dom.call(await dom.top(), 'quietFor'), traffic.quietFor()];
    if (page === null) return { holds: false, seen: 'a page that is still loading' };
    if (network === null) return { holds: false, seen: 'an open request' };
    const quiet = Math.floor(Math.min(page, network));
    return { holds: quiet >= quietMs, seen: `the last change ${quiet} ms ago` };
  },
};

export async function lookAt(context: StepContext, [kind, test]: Leaf): Promise<Finding> {
  try {
    return await LEAVES[kind](context, test as never);
  } catch (error) {
    // A page between two documents cannot be read, and the next look may do better.
    return { holds: null, seen: error instanceof Fault ? error.message : 'a page that could not be read' };
  }
}
