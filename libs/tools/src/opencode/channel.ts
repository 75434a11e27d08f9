import { z } from 'zod';
import { appendSource } from '../channel/hook.js';
import { parseJson } from '../channel/log.js';
import type { Channel } from '../channel/channel.js';
import { makeAsk } from './asking.js';
import { OpencodeReader, type OpencodeCursor } from './channel-reader.js';

/** Leaves out what is bulky and unread: what tools take and give, text that is still streaming, and diffs. */
const FORWARD = `
function forward({ type, properties }) {
  const { info, part } = properties;
  if (part?.type === 'tool') {
    if (part.state?.status === 'running') append({ type, part: { ...part, state: undefined, metadata: undefined } });
    return;
  }
  if (type === 'session.status' && properties.status?.type !== 'retry') return;
  if (type === 'permission.asked' && properties.permission !== 'bash') return;
  if (part && part.type !== 'step-finish' && (part.type !== 'text' || (part.time && !part.time.end))) return;
  append({ type, ...properties, info: info && { ...info, summary: undefined } });
}

const TYPES = [
  'session.created', 'session.idle', 'session.error', 'session.status',
  'message.updated', 'message.part.updated', 'permission.asked', 'permission.replied',
];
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

const inlineConfig = z.looseObject({ instructions: z.array(z.string()).default([]) });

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

  /** opencode joins the `instructions` of all its configs. */
  instruct(text, { dir, env }) {
    const path = `${dir}/instructions.md`;
    const inline = parseJson(inlineConfig, env.OPENCODE_CONFIG_CONTENT || '{}');
    if (!inline) return undefined;
    inline.instructions.push(path);
    return { env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(inline) }, files: { [path]: text } };
  },

  makeAsk,

  read: (cursor, host) => new OpencodeReader(structuredClone(cursor), host).read(),
};
