import type { App } from '#protocol';
import { coverageOf } from '#protocol/plain';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { excerpt } from '../output/layout.js';
import { printList } from '../output/print-list.js';
import { printResult } from '../output/print.js';

function row(app: App): string[] {
  const missing = coverageOf(app).capabilities.filter(({ state }) => state === 'missing');
  const isSeen = app.channels.length > 0;
  return [
    app.key,
    app.name,
    app.machine,
    app.url,
    isSeen ? `${app.coverage}%` : 'not driven yet',
    isSeen ? missing.map(({ name }) => name).join(', ') : '',
  ];
}

function entries({ name, gaps }: App): string[] {
  return gaps.map(
    ({ missing, fix }) => `- [ ] ${excerpt(`In ${name}, a browser check lacked ${missing}. ${fix}`, 1000)}`,
  );
}

export default async function apps(options: JsonOption & { gaps?: boolean }): Promise<void> {
  const found = await connect().apps();
  if (options.gaps) return printResult(options, found, (all) => all.flatMap(entries).join('\n'));
  printList(options, found, {
    header: ['KEY', 'NAME', 'MACHINE', 'URL', 'COVERAGE', 'MISSING'],
    row,
    none: "No apps. A session's preview is one, and so is an origin of `--allow-origin` once it has been driven.",
  });
}
