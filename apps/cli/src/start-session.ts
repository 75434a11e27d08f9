import { resolve } from 'node:path';
import type { MusterClient } from '#client';
import { currentPane } from '#home';
import { CliError } from './exit.js';
import type { HandoffLevel, Mode, StartedSession, StartSessionInput } from '#protocol';
import { localMachine, onThisMachine } from './connect.js';
import { pairs, repoAddress, type StartFlags } from './options.js';

function handoffLevel({ push, pr, merge }: StartFlags): HandoffLevel | undefined {
  if (merge || pr) return merge ? 'merge' : 'pr';
  return push === undefined ? undefined : push ? 'push' : 'none';
}

export async function startSession(
  client: MusterClient,
  prompt: string | undefined,
  flags: StartFlags,
  autoFinish: boolean,
): Promise<StartedSession> {
  if (!flags.tool && !flags.repo && !flags.project)
    throw new CliError('usage', 'Name the agent, as in --tool claude.');
  const request: StartSessionInput = {
    tool: flags.tool,
    name: flags.name,
    repo: flags.repo && repoAddress(flags.repo),
    project: flags.project,
    machine: flags.machine,
    labels: pairs('--label', flags.label),
    // `~` is left for the worker, whose home it means.
    dir: flags.dir === undefined || /^~(\/|$)/.test(flags.dir) ? flags.dir : resolve(flags.dir),
    mode: flags.mode as Mode | undefined,
    env: pairs('--env', flags.env, (key) => process.env[key]),
    args: flags.toolArgs,
    prompt,
    relaunch: flags.relaunch,
    resumeAfterLimit: flags.resumeAfterLimit,
    worktree: flags.worktree,
    handoff: handoffLevel(flags),
    followUp: flags.followUp,
    fixCi: flags.fixCi,
    queue: flags.queue,
    cloud: flags.cloud,
    autopilot: flags.autopilot,
    unattended: flags.unattended,
    rules: (flags.allow ?? flags.deny) && { allow: flags.allow, deny: flags.deny },
    budget: {
      costUsd: flags.maxCost,
      tokens: flags.maxTokens,
      turns: flags.maxTurns,
      seconds: flags.maxTime,
      idleSeconds: flags.maxIdle,
    },
    autoFinish,
  };

  if (flags.repo || flags.project) return client.start(request);
  if (currentPane()) return client.start({ ...request, dir: request.dir ?? process.cwd() });

  const local = localMachine();
  const meansHere = local && (flags.machine ? [local.id, local.name].includes(flags.machine) : !flags.label);
  if (!meansHere) return client.start(request);

  return onThisMachine((machine) =>
    client.start(machine ? { ...request, machine, dir: request.dir ?? process.cwd() } : request),
  );
}
