import type { CommandClient } from '../control/command-client.js';
import { quote, sequence } from '../control/quote.js';
import type { Snapshot } from '../types.js';
import { EXIT_FORMAT, parseExit, signalNumber } from './exit.js';

/** The title is the program's own text, so it goes last, where it can imitate neither a field nor a line. */
const STATE_FORMAT = quote(
  `#{pane_width} #{cursor_x} #{cursor_y} #{pane_in_mode} #{pane_input_off} ${EXIT_FORMAT} #{pane_title}`,
);

/** tmux reads a start line beyond 32 bits as zero, which would give no scrollback at all. */
const MOST_LINES = 2 ** 30;

/** What tmux 3.2 adds as a dead pane's last row. Nothing else there names the signal. */
const DEATH_NOTICE = /\n(?:\x1b\[[\d;]*m)*Pane is dead \((?:status \d+|signal (\w+)), .*$/;

export async function readSnapshot(commands: CommandClient, paneId: string): Promise<Snapshot> {
  // The capture goes first because it fails for a missing pane, where `display-message` prints empty fields.
  const lines = await commands.run(
    sequence(`capture-pane -p -e -t ${paneId}`, `display-message -p -t ${paneId} ${STATE_FORMAT}`),
  );
  const [columns, x, y, modes, inputOff, exit = '', ...title] = (lines.pop() ?? '').split(' ');
  const snapshot = {
    text: lines.join('\n'),
    title: title.join(' '),
    columns: Number(columns),
    cursor: { x: Number(x), y: Number(y) },
    inMode: modes !== '0',
    inputOff: inputOff === '1',
    exit: parseExit(exit),
  };
  const notice = snapshot.exit && DEATH_NOTICE.exec(snapshot.text);
  if (!notice) return snapshot;

  // The notice has pushed the top row into the history, and that row may be all that a failed program said.
  const text = (await readHistory(commands, paneId, 1)).replace(DEATH_NOTICE, '');
  const [, signal] = notice;
  return { ...snapshot, text, exit: signal ? { code: null, signal: signalNumber(signal) } : snapshot.exit };
}

export async function readHistory(commands: CommandClient, paneId: string, lines: number): Promise<string> {
  if (!(lines >= 0)) throw new RangeError(`Cannot read ${lines} lines of history`);
  const start = -Math.min(Math.floor(lines), MOST_LINES);
  return (await commands.run(`capture-pane -p -e -S ${start} -t ${paneId}`)).join('\n');
}
