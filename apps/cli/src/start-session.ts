import { resolve } from 'node:path';
import { ApiError, type MusterClient } from '#client';
import type { Mode, StartedSession, StartSessionInput } from '#protocol';
import { localMachine } from './connect.js';
import { pairs, type StartFlags } from './options.js';
import { readPrompt } from './read-prompt.js';

export async function startSession(
  client: MusterClient,
  prompt: string | undefined,
  flags: StartFlags,
  autoFinish: boolean,
): Promise<StartedSession> {
  const request: StartSessionInput = {
    tool: flags.tool,
    name: flags.name,
    machine: flags.machine,
    labels: pairs('--label', flags.label),
    // `~` is left for the worker, whose home it means.
    dir: flags.dir === undefined || /^~(\/|$)/.test(flags.dir) ? flags.dir : resolve(flags.dir),
    mode: flags.mode as Mode | undefined,
    env: pairs('--env', flags.env, (key) => process.env[key]),
    args: flags.toolArgs,
    prompt: prompt === undefined ? undefined : await readPrompt(prompt),
    relaunch: flags.relaunch,
    resumeAfterLimit: flags.resumeAfterLimit,
    autoFinish,
  };

  const local = localMachine();
  const meansHere = local && (flags.machine ? [local.id, local.name].includes(flags.machine) : !flags.label);
  if (!meansHere) return client.start(request);

  try {
    return await client.start({ ...request, machine: local.id, dir: request.dir ?? process.cwd() });
  } catch (error) {
    // This home's worker may serve another coordinator, or belong to someone else.
    const isNotOurs =
      error instanceof ApiError && ['E_MACHINE_NOT_FOUND', 'E_FORBIDDEN'].includes(error.problem.code);
    if (isNotOurs) return client.start(request);
    throw error;
  }
}
