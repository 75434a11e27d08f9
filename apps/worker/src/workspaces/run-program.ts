import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { signalGroup } from '../process-group.js';

export interface ProgramOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal?: AbortSignal;
  input?: string;
  /** It is ended once it has printed more than this. */
  mostBytes?: number;
}

export interface Ended {
  ok: boolean;
  timedOut: boolean;
  stdout: Buffer;
  /** Only its end. */
  stderr: string;
}

const STDERR_BYTES = 16 * 1024;

/** A daemon that it started may hold its pipes open for good. */
const DRAIN_MS = 1000;

/** Runs a program with no terminal to prompt on, in a process group of its own, which an abort ends whole. */
export async function runProgram([program, ...args]: string[], options: ProgramOptions): Promise<Ended> {
  const { cwd, env, timeoutMs, signal, input, mostBytes = Infinity } = options;
  signal?.throwIfAborted();
  const child = spawn(program!, args, { cwd, env, detached: true });
  let killing: NodeJS.Timeout | undefined;
  const end = (): void => {
    const { pid } = child;
    if (pid === undefined) return;
    // git removes its lock files on SIGTERM.
    signalGroup(pid, 'SIGTERM');
    killing ??= setTimeout(() => signalGroup(pid, 'SIGKILL'), DRAIN_MS);
  };

  const chunks: Buffer[] = [];
  let size = 0;
  let stderr = Buffer.alloc(0);
  let timedOut = false;
  child.stdout.on('data', (chunk: Buffer) => {
    if (size <= mostBytes) chunks.push(chunk);
    if ((size += chunk.length) > mostBytes) end();
  });
  child.stderr.on(
    'data',
    (chunk: Buffer) => (stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_BYTES)),
  );
  child.stdin.on('error', () => undefined).end(input);
  child.on('exit', () =>
    setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), DRAIN_MS).unref(),
  );
  const timer = setTimeout(() => {
    timedOut = true;
    end();
  }, timeoutMs);
  signal?.addEventListener('abort', end);
  try {
    const [code] = (await once(child, 'close')) as [number | null];
    signal?.throwIfAborted();
    return {
      ok: code === 0 && !timedOut,
      timedOut,
      stdout: Buffer.concat(chunks),
      stderr: stderr.toString(),
    };
  } finally {
    [timer, killing].forEach(clearTimeout);
    signal?.removeEventListener('abort', end);
  }
}
