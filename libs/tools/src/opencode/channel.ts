import { appendSource } from '../channel-hook.js';
import type { Channel } from '../channel.js';
import { OpencodeReader, type OpencodeCursor } from './channel-reader.js';

/** Leaves out what is bulky and unread: tool calls, text that is still streaming, and diffs. */
const FORWARD = `
function forward({ type, properties }) {
  const { info, part } = properties;
  if (part && part.type !== 'step-finish' && (part.type !== 'text' || (part.time && !part.time.end))) return;
  append({ type, ...properties, info: info && { ...info, summary: undefined } });
}

const TYPES = ['session.created', 'session.idle', 'session.error', 'message.updated', 'message.part.updated'];
`;

const TUI_PLUGIN = `
export default { id: 'muster', tui: async (api) => TYPES.forEach((type) => api.event.on(type, forward)) };
`;

const SERVER_PLUGIN = `
const event = async ({ event }) => void (TYPES.includes(event.type) && forward(event));
export default { id: 'muster', server: async () => ({ event }) };
`;

/**
 * Each adds to the user's config files, and we take the first that the user has not set. A TUI plugin is
 * best: for a server plugin opencode first installs its plugin SDK, which takes a minute to fail offline.
 */
const VARIABLES = ['OPENCODE_TUI_CONFIG', 'OPENCODE_CONFIG', 'OPENCODE_CONFIG_CONTENT'] as const;

/** A plugin for this launch appends opencode's own events to a file, so no port is needed. */
export const opencodeChannel: Channel<OpencodeCursor> = {
  plan({ dir, env }, host) {
    const [log, plugin, file] = [`${dir}/events.jsonl`, `${dir}/muster.js`, `${dir}/config.json`];
    const variable = VARIABLES.find((name) => !env[name]);
    const config = JSON.stringify({ plugin: [plugin] });
    const source = variable === 'OPENCODE_TUI_CONFIG' ? TUI_PLUGIN : SERVER_PLUGIN;
    return {
      args: [],
      env: {
        ...(variable && { [variable]: variable === 'OPENCODE_CONFIG_CONTENT' ? config : file }),
        // With a --port, anyone on the machine could otherwise prompt the agent and approve its commands.
        OPENCODE_SERVER_PASSWORD: env.OPENCODE_SERVER_PASSWORD || host.randomId(),
      },
      files: { [log]: '', [file]: config, [plugin]: appendSource(log) + FORWARD + source },
      cursor: {
        log: { path: log, offset: 0 },
        dataDir: `${env.XDG_DATA_HOME || `${env.HOME}/.local/share`}/opencode`,
        promptAt: host.now,
        subAgents: [],
        responding: [],
        queued: [],
      },
    };
  },

  read: (cursor, host) => new OpencodeReader(structuredClone(cursor), host).read(),
};
