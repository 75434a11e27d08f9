import { z } from 'zod';
import { appendPayloadTo } from './hook.js';
import { Log, type LogPosition } from './log.js';
import type { ChannelHost } from './channel.js';

const HOOKS = ['PermissionRequest', 'PostToolUse', 'PostToolUseFailure'] as const;

const hookRecord = z.object({
  hook_event_name: z.enum(HOOKS),
  session_id: z.string(),
  prompt_id: z.string().optional(),
  agent_id: z.string().optional(),
  tool_input: z.object({ command: z.string() }),
});

/** The shell commands that Claude Code or Qwen Code has asked about, and has not been seen to run. */
export interface Requests extends LogPosition {
  open: { command: string; asker: string; turn?: string }[];
}

/** These hooks print nothing, so they decide nothing. A sub-agent's calls go through them too. */
export function requestHooks(shellTool: string, path: string): Record<string, object[]> {
  const hooks = [{ type: 'command', command: appendPayloadTo(path) }];
  return Object.fromEntries(HOOKS.map((name) => [name, [{ matcher: shellTool, hooks }]]));
}

/** Moves `requests` on, and gives the commands that are open. */
export function readRequests(host: ChannelHost, requests: Requests): string[] {
  for (const hook of new Log(host, requests, hookRecord).takeAll()) {
    const { command } = hook.tool_input;
    const asker = hook.agent_id ?? hook.session_id;
    if (hook.hook_event_name === 'PermissionRequest') {
      // No hook tells of a refusal, so such a request stays until the same agent asks in a later turn.
      requests.open = requests.open.filter((each) => each.asker !== asker || each.turn === hook.prompt_id);
      requests.open.push({ command, asker, turn: hook.prompt_id });
    } else {
      const at = requests.open.findIndex((each) => each.asker === asker && each.command === command);
      if (at >= 0) requests.open.splice(at, 1);
    }
  }
  return requests.open.map(({ command }) => command);
}
