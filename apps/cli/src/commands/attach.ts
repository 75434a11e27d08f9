import { ApiError, openSocket } from '#client';
import type { TerminalInput, TerminalOutput } from '#protocol';
import { connect } from '../connect.js';
import { CliError } from '../exit.js';
import type { SessionOption } from '../options.js';
import { describeOutcome } from '../output/describe-session.js';
import { note } from '../output/print.js';
import { RemoteScreen } from '../output/remote-screen.js';
import { pickSession } from '../terminal.js';

/** As in tmux: this and then `d` detaches, and twice it is itself. */
const PREFIX = '\x02';

/** The audit log keeps this much of one message, so a long paste is sent in pieces. */
const PIECES = /[^]{1,1000}/gu;

export default async function attach(options: SessionOption): Promise<void> {
  const client = connect();
  const { id, name } = await client.session(await pickSession(client, options.session, 'change'));
  const { stdin, stdout } = process;
  if (!stdin.isTTY || !stdout.isTTY)
    throw new CliError('usage', 'attach needs a terminal. Without one, use `muster capture`.');

  const screen = new RemoteScreen();
  let canType = false;
  let readyAt = 0;
  let end!: (how: 'detached' | 'closed' | Error) => void;
  const ended = new Promise<'detached' | 'closed' | Error>((resolve) => (end = resolve));
  const send = (input: TerminalInput): void => (canType ? socket.send(JSON.stringify(input)) : undefined);
  const fit = (): void => send({ type: 'size', ...screen.room });

  const hear = (message: TerminalOutput): void => {
    if (message.type === 'frame') screen.draw(message);
    if (message.type === 'problem') end(new ApiError(message.problem));
    if (message.type !== 'ready') return;
    canType = message.canType;
    readyAt = Date.now();
    screen.open(`${name}${canType ? '' : ' (watching only)'} · Ctrl-b d detaches`);
    fit();
  };
  const socket = await openSocket(client.endpoint, `/v1/attach?session=${id}`, (opening) => {
    opening.on('message', (text: Buffer) =>
      setImmediate(hear, JSON.parse(text.toString()) as TerminalOutput),
    );
    opening.on('close', () => setImmediate(end, 'closed'));
  });

  let held = '';
  stdin.setRawMode(true).setEncoding('utf8');
  stdin.on('data', (chunk: string) => {
    const parts = (held + chunk).split(/(\x02[^]?)/);
    held = parts.at(-2) === PREFIX ? PREFIX : '';
    const detachAt = parts.indexOf(`${PREFIX}d`);
    const typed = parts
      .slice(0, detachAt < 0 ? (held ? -2 : undefined) : detachAt)
      .join('')
      .replaceAll(PREFIX + PREFIX, PREFIX);
    for (const text of typed.match(PIECES) ?? []) send({ type: 'input', text, at: Date.now() - readyAt });
    if (detachAt >= 0) end('detached');
  });
  stdout.on('resize', () => {
    screen.draw();
    fit();
  });
  for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => end('detached'));

  const how = await ended;
  screen.close();
  stdin.setRawMode(false).pause();
  socket.close();
  if (how instanceof Error) throw how;
  note(
    `${how === 'detached' ? 'Detached' : 'The terminal has closed'}. ${describeOutcome(await client.session(id))}`,
  );
}
