import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import stripAnsi from 'strip-ansi';
import { Refusal } from '#protocol';
import { channels, type ChannelContext, type Profile, type RunTool } from '#tools';
import { runProgram } from '../../workspaces/run-program.js';

/** A tool that exits with its pipe full loses the rest of its output, so that goes to a file. */
const INTO_FILE = ['/bin/sh', '-c', 'exec "$@" > "$0"'];

/** The variables that make a tool ask before it acts. Without them it must not start, as it would not ask. */
export async function askingEnvironment(
  { id, channel, startupMs }: Profile,
  program: string[],
  { dir, cwd, env }: ChannelContext,
): Promise<Record<string, string>> {
  const output = join(dir, 'output');
  const run: RunTool = async (args, more) => {
    const { ok, timedOut, stderr } = await runProgram([...INTO_FILE, output, ...program, ...args], {
      cwd,
      env: { ...env, ...more },
      timeoutMs: startupMs,
    });
    if (ok) return readFile(output, 'utf8');
    const how = timedOut ? 'took too long' : `failed (${stripAnsi(stderr).trim().slice(-500)})`;
    throw new Error(`\`${id} ${args.join(' ')}\` ${how}`);
  };

  try {
    const variables = channel && (await channels[channel].makeAsk?.(env, run));
    if (!variables) throw new Error('its profile has no channel that can do that');
    return variables;
  } catch (error) {
    throw new Refusal(
      'E_MODE_UNSUPPORTED',
      `${id} cannot be made to ask before it acts: ${(error as Error).message}.`,
      'Correct its configuration, then start it again.',
    );
  } finally {
    await rm(output, { force: true });
  }
}
