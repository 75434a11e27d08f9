import { z } from 'zod';
import type { ProgressEvent } from '../channel/agent-event.js';
import { joinedText, parseJson } from '../channel/log.js';
import { stepEvents } from '../channel/progress.js';
import type { PendingCommand } from '../channel/channel.js';

/** What the model says and calls, and each call's result. */
export const responseItem = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message'), role: z.literal('assistant'), content: joinedText }),
  z.object({
    type: z.literal(['function_call', 'custom_tool_call']),
    call_id: z.string(),
    name: z.string(),
    arguments: z.string().default(''),
  }),
  z.object({ type: z.literal(['function_call_output', 'custom_tool_call_output']), call_id: z.string() }),
]);
export type ResponseItem = z.infer<typeof responseItem>;

/** With a shell of the model's choosing, the text says little of what would run. */
const execArguments = z.object({ cmd: z.string(), shell: z.null().optional() });

export interface Steps {
  /** The latest message, until more follows and so shows that it is not the reply. */
  said?: string;
  /** The calls that have no result yet, by id. */
  calls: Record<string, PendingCommand>;
}

export function noteStep(steps: Steps, item: ResponseItem): ProgressEvent[] {
  const { said } = steps;
  if (item.type === 'message') {
    steps.said = item.content;
    return said?.trim() ? [{ type: 'text', text: said }] : [];
  }
  if (!('name' in item)) {
    delete steps.calls[item.call_id];
    return [];
  }
  // Other tools run commands too, as a script does.
  const exec = item.name === 'exec_command' ? parseJson(execArguments, item.arguments) : undefined;
  steps.calls[item.call_id] = exec?.cmd ?? null;
  steps.said = undefined;
  return stepEvents(said, [item.name]);
}
