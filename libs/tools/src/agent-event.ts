/** What a tool's own event channel says, in the order it happened. */
export type AgentEvent =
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
