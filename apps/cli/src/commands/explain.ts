import { musterHome, readProfileFiles } from '#home';
import { withPlainLines } from '#protocol/plain';
import { explainScreen, profileOf, readCatalogue, withinLimit } from '#tools';
import type { JsonOption } from '../options.js';
import { describeChoice } from '../output/describe-session.js';
import { table } from '../output/layout.js';
import { printResult } from '../output/print.js';
import { readText } from '../read-prompt.js';

export default async function explain(
  file: string,
  options: JsonOption & { tool: string; title?: string },
): Promise<void> {
  const profile = profileOf(readCatalogue(readProfileFiles(musterHome())), options.tool);
  const frame = { text: withPlainLines(await readText(file)), title: options.title ?? '' };
  const { status, mode, rule, composer, dialog, background, limit } = withinLimit(profile, () =>
    explainScreen(profile, frame),
  );

  const fields = { status, mode, rule, composer: composer?.text ?? null, background, limit };
  const choice = dialog && { title: dialog.title, body: dialog.body, options: dialog.options };
  printResult(options, { ...fields, choice }, () => {
    const rows = Object.entries(fields).flatMap(([field, value]) =>
      value === null ? [] : [[field, value || '(empty)']],
    );
    return table(null, rows) + (choice ? `\n\n${describeChoice(choice)}` : '');
  });
}
