// `muster/vite`. It runs in the app's own Vite and uses that one's parser, so it imports none.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { musterVersion } from '#home';
import type { Announcement } from '../hello.js';
import { APP_META, PAGE_PROTOCOL } from '../page-api.js';
import { stampHtml, stampJsx } from './stamp.js';

interface Parser {
  parse(code: string, options: { lang: string }): object;
}

export interface MusterPlugin {
  name: string;
  apply: 'serve';
  enforce: 'pre';
  configResolved(config: { root: string }): void;
  transform: {
    order: 'pre';
    handler(this: Parser, code: string, id: string): { code: string; map: null } | null;
  };
  transformIndexHtml: {
    order: 'pre';
    handler(
      html: string,
      page: { filename: string },
    ): { html: string; tags: { tag: string; attrs: Record<string, string> }[] };
  };
}

function checkoutOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder));
}

function nameOf(root: string): string {
  try {
    return (
      (JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as { name?: string }).name ??
      basename(root)
    );
  } catch {
    return basename(root);
  }
}

/** In the dev server only, marks each element with the line that made it, and says which app this is. */
export default function muster(options: { name?: string } = {}): MusterPlugin {
  let checkout = '';
  let announcement: Announcement;
  return {
    name: 'muster',
    apply: 'serve',
    enforce: 'pre',
    configResolved(config) {
      const root = realpathSync(config.root);
      checkout = checkoutOf(root) ?? root;
      announcement = {
        protocol: PAGE_PROTOCOL,
        version: musterVersion(),
        name: options.name ?? nameOf(root),
        checkout: createHash('sha256').update(checkout).digest('hex').slice(0, 16),
      };
    },
    transform: {
      order: 'pre',
      handler(code, id) {
        const [, file, lang] = /^([^?\0]*\.([jt]sx))(?:\?|$)/.exec(id) ?? [];
        if (!file || !lang || file.includes('/node_modules/')) return null;
        try {
          return { code: stampJsx(code, relative(checkout, file), this.parse(code, { lang })), map: null };
        } catch {
          return null; // Vite's own transform reports a syntax error better.
        }
      },
    },
    transformIndexHtml: {
      order: 'pre',
      handler: (html, { filename }) => ({
        html: stampHtml(html, relative(checkout, filename)),
        tags: [{ tag: 'meta', attrs: { name: APP_META, content: JSON.stringify(announcement) } }],
      }),
    },
  };
}
