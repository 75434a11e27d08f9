import { withColoursOnly } from '#protocol/plain';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function capture(
  options: SessionOption & { history?: number; ansi?: boolean },
): Promise<void> {
  const client = connect();
  const { history, ansi, json } = options;
  const screen = await client.screen(await pickSession(client, options.session, 'read'), { history, ansi });
  if (json || !ansi) return printResult(options, screen, ({ text }) => text);

  process.stdout.write(`${withColoursOnly(screen.text)}\x1b[0m\n`);
}
