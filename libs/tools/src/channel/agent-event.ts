/** What the agent does on the way to a reply. It goes on the timeline as it is, and decides nothing. */
export type ProgressEvent =
  /** A piece of the reply before the final one. */
  | { type: 'text'; text: string }
  /** The name of a tool that the model has called. */
  | { type: 'action'; label: string }
  /** Something that the tool has worked around. */
  | { type: 'notice'; message: string }
  | { type: 'rate-limit'; limit: { status: 'allowed' | 'rejected'; window?: string; resetsAt?: number } };

export function isProgress(event: AgentEvent): event is ProgressEvent {
  return ['text', 'action', 'notice', 'rate-limit'].includes(event.type);
}

/** What a tool's own event channel says, in the order it happened. */
export type AgentEvent =
  | ProgressEvent
  | { type: 'submitted'; text: string }
  | { type: 'finished'; reply: string }
  | { type: 'failed'; message: string }
  | { type: 'interrupted' }
  /**
   * The tool's own id for the conversation, at first sight and on each change. `transcript` is the file or
   * folder that the tool needs in order to resume it.
   */
  | { type: 'conversation'; id: string; transcript?: string }
  /** What was used since the last such event. The input leaves out both kinds of cached tokens. */
  | {
      type: 'usage';
      inputTokens: number;
      outputTokens: number;
      cacheReadTokens: number;
      cacheCreationTokens: number;
      costUsd?: number;
    };
