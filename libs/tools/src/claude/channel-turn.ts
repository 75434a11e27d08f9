import type { AgentEvent } from '../channel/agent-event.js';

/** The evidence gathered about one turn, from the hooks and the transcript. */
export interface Turn {
  id: string | undefined;
  /** `unprompted`: no `submitted` is reported for it, so no ending is either. */
  phase: 'unprompted' | 'open' | 'closed';
  /** The transcript has been read up to this turn, so its records are about this turn. */
  inTranscript: boolean;
  /** A prompt was queued, and only the transcript tells when it is taken up. */
  queued: boolean;
  /** Stop hooks that fired, less those after which the agent was sent back to work. */
  stops: number;
  reply?: string;
  error?: string;
  /** What says that the turn is over. */
  end?: 'completed' | 'aborted' | 'failed';
}

export function hasStopped(turn: Turn): boolean {
  return turn.reply !== undefined && (turn.stops > 0 || turn.end === 'completed');
}

/** How a turn that is over ended. One that completed with its Stop payload lost has no event. */
export function endingOf(turn: Turn): AgentEvent | undefined {
  if (turn.end !== 'failed' && hasStopped(turn)) return { type: 'finished', reply: turn.reply ?? '' };
  if (turn.end !== 'aborted' && turn.error !== undefined) return { type: 'failed', message: turn.error };
  return turn.end === 'completed' ? undefined : { type: 'interrupted' };
}
