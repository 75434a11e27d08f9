import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const MAIN = fileURLToPath(new URL('../../dist/apps/cli/src/main.js', import.meta.url));

const START_MS = 60_000;

/** Starts the built CLI with only the given variables. `done` gives `{code, stdout, stderr}`. */
function startCli(args, { env, cwd, input, ipc = false }) {
  const child = spawn(process.execPath, [MAIN, ...args], {
    cwd,
    env: { PATH: process.env.PATH, LANG: 'C.UTF-8', ...env },
    stdio: ['pipe', 'pipe', 'pipe', ...(ipc ? ['ipc'] : [])],
  });
  // The CLI stops reading input that is over its limit.
  child.stdin.on('error', () => undefined).end(input);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return { child, output, done: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

/** A `muster` that runs to its end, and `muster.json`, which must succeed and gives the printed value. */
export function cliIn(defaults) {
  const start = (args, options = {}) =>
    startCli(args, { ...defaults, ...options, env: { ...defaults.env, ...options.env } });
  const muster = (args, options) => start(args, options).done;
  Object.assign(muster, { start, env: defaults.env });
  muster.json = async (args, options) => {
    const at = args.includes('--') ? args.indexOf('--') : args.length;
    const { code, stdout, stderr } = await muster(args.toSpliced(at, 0, '--json'), options);
    if (code !== 0) throw new Error(`muster ${args[0]} exited ${code}: ${stderr}`);
    return JSON.parse(stdout);
  };
  return muster;
}

/** A coordinator or a worker: a process that a test can kill and start again. */
export class Daemon {
  /** All that it has logged, over all its runs. */
  log = '';

  constructor(args, env) {
    Object.assign(this, { args, env });
  }

  async start() {
    this.run = startCli(this.args, { env: this.env, ipc: true });
    this.run.child.stderr.on('data', (text) => (this.log += text));
    const signal = AbortSignal.timeout(START_MS);
    const [message] = await Promise.race([
      once(this.run.child, 'message', { signal }),
      this.run.done.then(() => [{}]),
    ]).catch(() => [{}]);
    if (!message.ready) throw new Error(`muster ${this.args[0]} did not start: ${message.error ?? this.log}`);
    return message.ready;
  }

  get pid() {
    return this.run.child.pid;
  }

  async kill(signal = 'SIGKILL') {
    const { child } = this.run;
    if (child.kill(signal)) await once(child, 'exit');
  }
}
