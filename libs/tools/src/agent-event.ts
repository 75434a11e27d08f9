/** What a tool's own event channel says, in the order it happened. */
export type AgentEvent =
  | { type: 'submitted'; text: string }
  | { type: 'finished'; reply: string }
  | { type: 'failed'; message: string }
  | { type: 'interrupted' }
  /** The tool's own id for the conversation, at first sight and on each change. */
  | { type: 'conversation'; id: string };
