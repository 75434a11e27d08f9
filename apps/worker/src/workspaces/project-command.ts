import stripAnsi from 'strip-ansi';
import { runProgram } from './run-program.js';
import type { Worktree } from './worktree.js';

/** The variables of a session's agent, and among them those whose values are secrets. */
export interface SessionEnv {
  all: Record<string, string>;
  secret: Record<string, string>;
}

const OUTPUT_CHARACTERS = 8000;

/** A shorter value, such as `1`, is in any output by chance. */
const SHORTEST_SECRET = 4;

export function tidyOutput(output: string, { secret }: SessionEnv): string {
  const hidden = Object.entries(secret)
    .filter(([, value]) => value.length >= SHORTEST_SECRET)
    .sort(([, a], [, b]) => b.length - a.length)
    .reduce((text, [name, value]) => text.replaceAll(value, () => `$${name}`), stripAnsi(output));
  return hidden.trim().slice(-OUTPUT_CHARACTERS).toWellFormed();
}

/** Runs a command from the project's settings at the top of the worktree, and gives the end of its output. */
export async function runProjectCommand(
  command: string,
  { dir, settings: { timeoutMinutes } }: Worktree,
  env: SessionEnv,
  signal: AbortSignal,
): Promise<{ ok: boolean; output: string }> {
  const { ok, timedOut, stderr } = await runProgram(['sh', '-c', `exec >&2\n${command}`], {
    cwd: dir,
    env: env.all,
    timeoutMs: timeoutMinutes * 60_000,
    signal,
  });
  return {
    ok,
    output: tidyOutput(timedOut ? `${stderr}\nIt was ended after ${timeoutMinutes} minutes.` : stderr, env),
  };
}
