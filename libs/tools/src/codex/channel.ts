import type { Channel } from '../channel/channel.js';
import { CodexReader, type CodexCursor } from './channel-reader.js';
import { codexHome, instruct } from './instructions.js';

/**
 * Codex's hooks need a config write or a review waiver, and `notify` would displace the user's own. Two
 * variables make it log this pane's prompts instead, and the id of a prompt leads to the right rollout.
 */
export const codexChannel: Channel<CodexCursor> = {
  plan({ dir, env }) {
    const path = `${dir}/session-log.jsonl`;
    return {
      args: [],
      env: { CODEX_TUI_RECORD_SESSION: '1', CODEX_TUI_SESSION_LOG_PATH: path },
      files: { [path]: '' },
      cursor: {
        inputs: { path, offset: 0 },
        sessionsDir: `${codexHome(env)}/sessions`,
        turn: { phase: 'none' },
        steers: [],
      },
    };
  },

  instruct,
  read: (cursor, host) => new CodexReader(structuredClone(cursor), host).read(),
};
