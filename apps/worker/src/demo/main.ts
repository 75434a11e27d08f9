import { Agent } from './agent.js';
import { type Input, InputDecoder } from './input.js';
import { type Options, parseOptions } from './options.js';
import { openRecords } from './records.js';
import { render } from './view.js';

/** How long a lone ESC byte waits for the rest of a sequence before it counts as the Escape key. */
const ESCAPE_WAIT_MS = 50;

// The alternate screen, bracketed paste, no cursor, and no wrapping by the terminal.
const TAKE_TERMINAL = '\x1b[?1049h\x1b[?2004h\x1b[?25l\x1b[?7l\x1b]2;Muster demo\x07';
const RELEASE_TERMINAL = '\x1b[?7h\x1b[?25h\x1b[?2004l\x1b[?1049l';

function run(options: Options): void {
  const { stdin, stdout } = process;
  const records = openRecords(options);
  const draw = (): void => {
    stdout.write(render(agent.view, { columns: stdout.columns || 80, rows: stdout.rows || 24 }));
  };
  const agent: Agent = new Agent(options, { ...records, draw, exit: (code) => process.exit(code) });
  const handle = (inputs: Input[]): void => {
    for (const input of inputs) agent.handle(input);
    if (inputs.length > 0) draw();
  };

  const decoder = new InputDecoder();
  let escapeTimer: NodeJS.Timeout | undefined;
  stdin.setRawMode(true);
  stdin.on('data', (bytes: Buffer) => {
    clearTimeout(escapeTimer);
    handle(decoder.push(bytes));
    if (decoder.holdsEscape) escapeTimer = setTimeout(() => handle(decoder.flush()), ESCAPE_WAIT_MS);
  });
  stdout.on('resize', draw);
  process.on('SIGTERM', () => agent.quit('SIGTERM'));
  process.on('exit', () => stdout.write(RELEASE_TERMINAL));

  records.log({ type: 'start', pid: process.pid, args: process.argv.slice(2), env: process.env });
  records.emit({ type: 'conversation', id: options.resume ?? `demo-${process.pid}-${Date.now()}` });
  // The name that `adopt` knows it by.
  process.title = 'muster-demo';
  stdout.write(TAKE_TERMINAL);
  draw();
}

try {
  const options = parseOptions(process.argv.slice(2), process.env);
  if (!process.stdin.isTTY || !process.stdout.isTTY) throw new Error('run it in a terminal');
  run(options);
} catch (error) {
  console.error(`muster-demo: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(2);
}
