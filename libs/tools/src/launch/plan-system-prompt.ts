import type { ChannelContext, PlanHost, PromptPlan } from '../channel/channel.js';
import { channels } from '../channels.js';
import type { Profile } from '../profile/profile.js';
import type { PromptSetting } from '../profile/prompt-setting.js';
import { usesOf } from './flags.js';

/** Linux starts no program with an argument or a variable of 128 KB. */
const MAX_VALUE_BYTES = 120_000;

/** How a launch adds a text to its tool's instructions, or nothing where it cannot. */
export function planSystemPrompt(
  { systemPrompt: way, channel }: Profile,
  text: string,
  context: ChannelContext,
  host: PlanHost,
): PromptPlan | undefined {
  if (!way) return undefined;
  const plan =
    way === 'channel'
      ? channel && channels[channel].instruct?.(text, context, host)
      : bySetting(way, text, context, host);
  if (!plan) return undefined;
  const values = [...(plan.args ?? []), ...Object.values(plan.env ?? {})];
  return values.every((value) => new TextEncoder().encode(value).length <= MAX_VALUE_BYTES)
    ? plan
    : undefined;
}

function bySetting(
  setting: PromptSetting,
  text: string,
  context: ChannelContext,
  host: PlanHost,
): PromptPlan | undefined {
  if (setting.unless?.some((flag) => context.userArgs.includes(flag))) return undefined;

  let { userArgs } = context;
  let theirs = 'env' in setting ? context.env[setting.env] : undefined;
  // A tool takes the last use of a flag, so each of the user's gives way to the merged one.
  for (let use; 'flag' in setting && (use = usesOf([setting.flag], userArgs)[0]); userArgs = use.without)
    theirs = setting.takes === 'folders' ? joined(theirs, ',', use.value) : use.value;

  const merged = merge(setting, theirs, text, context, host);
  if (!merged) return undefined;
  const { value, files } = merged;
  return 'env' in setting
    ? { env: { [setting.env]: value }, files }
    : { args: [setting.flag, value], files, userArgs };
}

function merge(
  { takes, file = 'AGENTS.md' }: PromptSetting,
  theirs: string | undefined,
  text: string,
  { dir, cwd }: ChannelContext,
  host: PlanHost,
): { value: string; files?: Record<string, string> } | undefined {
  if (takes === 'text') return { value: joined(theirs, '\n\n', text) };
  const folder = `${dir}/instructions`;
  const path = `${folder}/${file}`;
  if (takes === 'folders')
    return folder.includes(',') ? undefined : { value: joined(theirs, ',', folder), files: { [path]: text } };

  const theirText = theirs && host.text(theirs.startsWith('/') ? theirs : `${cwd}/${theirs}`);
  // A file that cannot be read is left for the tool to complain of.
  if (theirs && !theirText) return undefined;
  return { value: path, files: { [path]: joined(theirText, '\n\n', text) } };
}

function joined(theirs: string | undefined, separator: string, ours: string): string {
  return theirs ? theirs + separator + ours : ours;
}
