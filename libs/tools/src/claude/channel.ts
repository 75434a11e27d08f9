import { appendPayloadTo, commandHooks } from '../channel-hook.js';
import type { Channel } from '../channel.js';
import { ClaudeReader, type ClaudeCursor } from './channel-reader.js';

const HOOKS = ['SessionStart', 'UserPromptSubmit', 'Stop', 'StopFailure'];

/** Claude Code runs our hooks beside the user's own, and each appends its payload to one file. */
export const claudeChannel: Channel<ClaudeCursor> = {
  plan({ dir, env, userArgs }) {
    const log = `${dir}/hooks.jsonl`;
    const settings = JSON.stringify({ hooks: commandHooks(HOOKS, appendPayloadTo(log)) });
    const configDir = env.CLAUDE_CONFIG_DIR || `${env.HOME}/.claude`;
    const cursor = { hooks: { path: log, offset: 0 }, sessionsDir: `${configDir}/sessions` };

    if (!userArgs.some((arg) => /^--settings(=|$)/.test(arg))) {
      const file = `${dir}/settings.json`;
      return { args: ['--settings', file], env: {}, files: { [log]: '', [file]: settings }, cursor };
    }
    // Only the last --settings counts, and a merged copy would move the paths that the user's rules are
    // relative to. A plugin for this launch carries the same hooks.
    const plugin = `${dir}/plugin`;
    const files = {
      [log]: '',
      [`${plugin}/.claude-plugin/plugin.json`]: JSON.stringify({ name: 'muster' }),
      [`${plugin}/hooks/hooks.json`]: settings,
    };
    return { args: ['--plugin-dir', plugin], env: {}, files, cursor };
  },

  read: (cursor, host) => new ClaudeReader(structuredClone(cursor), host).read(),
};
