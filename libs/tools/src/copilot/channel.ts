import { appendPayloadTo } from '../channel/hook.js';
import type { Channel } from '../channel/channel.js';
import { usesOf } from '../launch/flags.js';
import { CopilotReader, type CopilotCursor } from './channel-reader.js';

/**
 * A plugin for this launch logs each prompt with its session's id, which leads to that session's events.
 * Copilot records the end of a turn there only when some hook listens for it.
 */
export const copilotChannel: Channel<CopilotCursor> = {
  plan({ dir, env, userArgs }) {
    const log = `${dir}/hooks.jsonl`;
    const plugin = `${dir}/plugin`;
    const hooks = {
      userPromptSubmitted: [{ type: 'command', bash: appendPayloadTo(log) }],
      agentStop: [{ type: 'command', bash: 'cat >/dev/null' }],
    };
    const home =
      usesOf(['--config-dir'], userArgs).at(-1)?.value || env.COPILOT_HOME || `${env.HOME}/.copilot`;
    return {
      args: ['--plugin-dir', plugin],
      env: {},
      files: {
        [log]: '',
        [`${plugin}/plugin.json`]: JSON.stringify({ name: 'muster', hooks: 'hooks.json' }),
        [`${plugin}/hooks.json`]: JSON.stringify({ version: 1, hooks }),
      },
      cursor: { prompts: { path: log, offset: 0 }, sessionsDir: `${home}/session-state` },
    };
  },

  read: (cursor, host) => new CopilotReader(structuredClone(cursor), host).read(),
};
