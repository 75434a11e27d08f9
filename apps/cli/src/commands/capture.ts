import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { asText, printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

const COLOUR = /(\x1b\[[\d;:]*m)/;
const HYPERLINK = /\x1b\]8;[^\x1b]*\x1b\\/g;

export default async function capture(
  options: SessionOption & { history?: number; ansi?: boolean },
): Promise<void> {
  const client = connect();
  const { history, ansi, json } = options;
  const screen = await client.screen(await pickSession(client, options.session, 'read'), { history, ansi });
  if (json || !ansi) return printResult(options, screen, ({ text }) => text);

  // Colours go to the terminal, and no other code does.
  const parts = screen.text.replace(HYPERLINK, '').split(COLOUR);
  process.stdout.write(`${parts.map((part, at) => (at % 2 === 1 ? part : asText(part))).join('')}\x1b[0m\n`);
}
