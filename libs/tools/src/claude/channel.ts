import { appendPayloadTo, commandHooks } from '../channel/hook.js';
import { readRequests, requestHooks, type Requests } from '../channel/requests.js';
import type { Channel, ChannelPlan } from '../channel/channel.js';
import { meterFiles, readMeter, type Meter } from './channel-meter.js';
import { ClaudeReader, type ClaudeCursor } from './channel-reader.js';

const HOOKS = ['SessionStart', 'UserPromptSubmit', 'Stop', 'StopFailure'];

/** Claude Code runs our hooks beside the user's own, and each appends its payload to a file. */
export const claudeChannel: Channel<ClaudeCursor & { requests: Requests; meter: Meter }> = {
  plan({ dir, env, userArgs }) {
    const [log, requests, meter] = [`${dir}/hooks.jsonl`, `${dir}/requests.jsonl`, `${dir}/meter.json`];
    const hooks = { ...commandHooks(HOOKS, appendPayloadTo(log)), ...requestHooks('Bash', requests) };
    const { args, files } = carry(JSON.stringify({ hooks }), dir, userArgs);
    return {
      args: [...args, '--plugin-dir', `${dir}/meter`],
      env: {},
      files: { ...files, ...meterFiles(`${dir}/meter`, meter), [log]: '', [requests]: '' },
      cursor: {
        hooks: { path: log, offset: 0 },
        sessionsDir: `${env.CLAUDE_CONFIG_DIR || `${env.HOME}/.claude`}/sessions`,
        requests: { path: requests, offset: 0, open: [] },
        meter: { path: meter, quota: {} },
      },
    };
  },

  read(from, host) {
    const cursor = structuredClone(from);
    const { events, wakeAt } = new ClaudeReader(cursor, host).read();
    // The meter is written before a turn ends. Read last and reported first, it is never the later of the two.
    const measured = readMeter(host, cursor.meter);
    return { events: [...measured, ...events], cursor, wakeAt, pending: readRequests(host, cursor.requests) };
  },
};

function carry(
  settings: string,
  dir: string,
  userArgs: string[],
): Pick<ChannelPlan<never>, 'args' | 'files'> {
  if (!userArgs.some((arg) => /^--settings(=|$)/.test(arg))) {
    const file = `${dir}/settings.json`;
    return { args: ['--settings', file], files: { [file]: settings } };
  }
  // Only the last --settings counts, and a merged copy would move the paths that the user's rules are
  // relative to. A plugin for this launch carries the same hooks.
  const plugin = `${dir}/plugin`;
  const files = {
    [`${plugin}/.claude-plugin/plugin.json`]: JSON.stringify({ name: 'muster' }),
    [`${plugin}/hooks/hooks.json`]: settings,
  };
  return { args: ['--plugin-dir', plugin], files };
}
