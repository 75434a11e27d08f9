import { z } from 'zod';
import { appendPayloadTo, commandHooks } from '../channel/hook.js';
import { parseJson } from '../channel/log.js';
import { readRequests, requestHooks, type Requests } from '../channel/requests.js';
import type { Channel, ChannelContext, ChannelPlan, PlanHost } from '../channel/channel.js';
import { QwenReader, type QwenCursor } from './channel-reader.js';

const HOOKS = ['SessionStart', 'UserPromptSubmit', 'Stop', 'StopFailure'];
const SYSTEM_FOLDERS = ['/etc/qwen-code', '/Library/Application Support/QwenCode'];

const settings = z.looseObject({ hooks: z.record(z.string(), z.unknown()).default({}) });

type Cursor = QwenCursor & { requests: Requests };

/** Qwen Code adds the hooks of its system defaults to the user's own, and a variable names that file. */
export const qwenChannel: Channel<Cursor> = {
  silentInterrupts: true,

  plan({ dir, env }, host): ChannelPlan<Cursor> {
    const [log, rests, requests] = [`${dir}/hooks.jsonl`, `${dir}/rests.jsonl`, `${dir}/requests.jsonl`];
    const logs = { [log]: '', [rests]: '', [requests]: '' };
    const cursor = {
      hooks: { path: log, offset: 0 },
      rests: { path: rests, offset: 0 },
      requests: { path: requests, offset: 0, open: [] },
    };
    const defaults = parseJson(settings, systemDefaults(env, host) || '{}');
    // Defaults that cannot be carried over matter more than the channel, since the screen can stand in.
    if (!defaults) return { args: [], env: {}, files: logs, cursor };

    const hooks = {
      ...commandHooks(HOOKS, appendPayloadTo(log)),
      // qwen does not wait for this hook, so in the same file it could land out of order.
      ...commandHooks(['Notification'], appendPayloadTo(rests)),
      ...requestHooks('run_shell_command', requests),
    };
    for (const [name, ours] of Object.entries(hooks)) {
      defaults.hooks[name] = [defaults.hooks[name] ?? [], ours].flat();
    }
    const file = `${dir}/system-defaults.json`;
    const files = { ...logs, [file]: JSON.stringify(defaults) };
    // Its other renderer never says that it has come to rest.
    return {
      args: [],
      env: { QWEN_CODE_SYSTEM_DEFAULTS_PATH: file, QWEN_TUI_RENDERER: 'ink' },
      files,
      cursor,
    };
  },

  read(from, host) {
    const cursor = structuredClone(from);
    return { ...new QwenReader(cursor, host).read(), cursor, pending: readRequests(host, cursor.requests) };
  },
};

/** The text of the file that ours takes the place of. */
function systemDefaults(env: ChannelContext['env'], host: PlanHost): string {
  if (env.QWEN_CODE_SYSTEM_DEFAULTS_PATH) return host.text(env.QWEN_CODE_SYSTEM_DEFAULTS_PATH).trim();
  const moved = env.QWEN_CODE_SYSTEM_SETTINGS_PATH?.replace(/\/[^/]*$/, '');
  const folders = moved ? [moved] : SYSTEM_FOLDERS;
  return folders.map((folder) => host.text(`${folder}/system-defaults.json`).trim()).find(Boolean) ?? '';
}
