import { z } from 'zod';
import { parseJson } from '../channel/log.js';
import type { ChannelContext, PlanHost, PromptPlan } from '../channel/channel.js';

const trustRules = z.record(z.string(), z.enum(['TRUST_FOLDER', 'TRUST_PARENT', 'DO_NOT_TRUST']));
const trustIsOff = z.object({ security: z.object({ folderTrust: z.object({ enabled: z.literal(false) }) }) });

/**
 * gemini reads the GEMINI.md of each folder that is added to its workspace, and asks first unless that folder
 * is trusted. So the launch gets a copy of the user's trust rules, with ours added. An answer about the
 * workspace itself would be lost in that copy, so a workspace that is not yet trusted gets no text.
 */
export function instruct(text: string, context: ChannelContext, host: PlanHost): PromptPlan | undefined {
  const { dir, cwd, env, userArgs } = context;
  const folder = `${dir}/instructions`;
  if (folder.includes(',')) return undefined;
  const plan = { args: [`--include-directories=${folder}`], files: { [`${folder}/GEMINI.md`]: text } };

  const home = `${env.GEMINI_CLI_HOME || env.HOME}/.gemini`;
  if (parseJson(trustIsOff, host.text(`${home}/settings.json`))) return plan;
  const theirs = host.text(env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || `${home}/trustedFolders.json`);
  const rules = parseJson(trustRules, theirs || '{}');
  const skipsTrust = userArgs.includes('--skip-trust') || env.GEMINI_CLI_TRUST_WORKSPACE === 'true';
  if (!rules || !(skipsTrust || trusts(rules, cwd))) return undefined;

  const copy = `${dir}/trusted-folders.json`;
  return {
    args: plan.args,
    env: { GEMINI_CLI_TRUSTED_FOLDERS_PATH: copy },
    files: { ...plan.files, [copy]: JSON.stringify({ ...rules, [folder]: 'TRUST_FOLDER' }) },
  };
}

/** Of the rules that cover a folder, the one with the longest path decides. */
function trusts(rules: z.infer<typeof trustRules>, folder: string): boolean {
  const [decisive] = Object.entries(rules)
    .filter(([path, level]) => {
      const root = path.replace(level === 'TRUST_PARENT' ? /\/[^/]+\/?$/ : /\/$/, '');
      return `${folder}/`.startsWith(`${root}/`);
    })
    .sort(([one], [other]) => other.length - one.length);
  return !!decisive && decisive[1] !== 'DO_NOT_TRUST';
}
