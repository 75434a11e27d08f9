import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  channels,
  planSystemPrompt,
  type ChannelContext,
  type ChannelCursor,
  type ChannelName,
  type PlanHost,
  type Profile,
  type PromptPlan,
} from '#tools';
import { readText } from './files.js';

export interface ChannelLaunch {
  /** These go before the user's own arguments. */
  args: string[];
  env: Record<string, string>;
  cursor: ChannelCursor;
}

/** Writes what switches a tool's channel on into the session's folder, replacing an earlier launch's. */
export function prepareChannel(name: ChannelName, context: ChannelContext): ChannelLaunch {
  const { files, ...launch } = channels[name].plan(context, planHost());
  write(files);
  return launch;
}

/** Writes what gives a tool a system prompt. Gives nothing where the tool cannot take one. */
export function prepareSystemPrompt(
  profile: Profile,
  text: string,
  context: ChannelContext,
): PromptPlan | undefined {
  const plan = planSystemPrompt(profile, text, context, planHost());
  write(plan?.files ?? {});
  return plan;
}

function planHost(): PlanHost {
  return { now: Date.now(), text: readText, randomId: randomUUID };
}

function write(files: Record<string, string>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: 0o600 });
  }
}
