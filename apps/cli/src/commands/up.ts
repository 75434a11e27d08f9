import { MusterClient } from '#client';
import { musterHome, type Login } from '#home';
import { CliError } from '../exit.js';
import { launch } from '../local/child.js';
import { runningStack } from '../local/control.js';
import { announceReady, closeOnSignal } from '../local/foreground.js';
import { Stack, type StackOptions } from '../local/stack.js';
import type { JsonOption } from '../options.js';
import { note, print, printJson } from '../output/print.js';
import { requirePrograms } from '../services/install.js';

interface Options extends JsonOption, StackOptions {
  detach?: boolean;
}

function welcome(url: string, link: string, { detach, worker }: Options): string {
  // Under `npm start`, the command is not on the PATH of the person's other terminals.
  const muster = process.env.npm_lifecycle_event === 'start' ? './muster' : 'muster';
  const next = worker
    ? [`${muster} run "Hello" --tool demo`, `${muster} run "Explain this repository" --tool claude`]
    : [`${muster} machines invite`];
  return [
    `Muster is up at ${url}, and you are logged in.`,
    '',
    `Open the dashboard with this one-time link. \`${muster} dashboard\` prints another.`,
    `  ${link}`,
    '',
    `${detach ? 'Try' : 'In another terminal, try'}${muster === 'muster' ? '' : `, in ${process.cwd()}`}:`,
    ...[...next, `${muster} --help`].map((command) => `  ${command}`),
    '',
    `${detach ? `\`${muster} down\`` : 'Ctrl-C'} stops Muster. The agents keep running.`,
  ].join('\n');
}

export default async function up(options: Options): Promise<void> {
  if (options.share) {
    throw new CliError(
      'usage',
      '--share lets the team run code as you, and `up` keeps your login here. Run `muster worker --share` as an OS user of its own.',
    );
  }
  const home = musterHome();
  const running = await runningStack(home);
  if (running) note('Muster was already up here, and keeps the options that it was started with.');
  else await requirePrograms(options.worker ? ['tmux', 'postgres', 'redis'] : ['postgres', 'redis']);
  const login = running ?? (await (options.detach ? detached(home) : inForeground(home, options)));

  if (process.connected && !options.detach) return announceReady(login);
  if (options.json) return printJson(login);
  const link = await new MusterClient(login).loginLink();
  print(welcome(login.url, link.url, { ...options, detach: options.detach || !!running }));
}

async function inForeground(home: string, options: Options): Promise<Login> {
  const stack = new Stack(home, options);
  closeOnSignal(() => stack.stop(), { withParent: false });
  return stack.start();
}

async function detached(home: string): Promise<Login> {
  const args = process.argv.slice(2).filter((arg) => arg !== '--detach');
  const { child, ready } = launch<Login>(home, 'up', args, process.env);
  const login = await ready;
  child.disconnect();
  child.unref();
  return login;
}
