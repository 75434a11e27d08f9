import type { TurnProgress } from '#protocol';
import type { Exchange, Reading } from '#tools';
import type { OpenTurn } from './records.js';

/** Where the screen is all we have, this only rides out a blink between two steps of the agent's. */
const BLINK_MS = 1000;

/** A channel that opened the turn is trusted this long to close it. */
const CHANNEL_MS = 15_000;

interface Facts {
  reading: Reading;
  /** With a person's draft in the composer, some tools show no sign of their work. */
  isComposerFree: boolean;
  /** The turn has shown work, in a tool whose channel does not report an interrupt. */
  mayEndUntold: boolean;
}

interface Ending {
  /** How long the screen must stay like this. */
  afterMs: number;
  outcome(readExchange: () => Exchange | null): TurnProgress;
}

/** How a turn ends when no event says so, or null while the screen shows that it has not. */
export function quietEnding(turn: OpenTurn, { reading, isComposerFree, mayEndUntold }: Facts): Ending | null {
  const { status, limit } = reading;
  const soon = (outcome: Ending['outcome']): Ending => ({ afterMs: BLINK_MS, outcome });
  const done = (reply: string): TurnProgress => ({ state: 'done', reply, replySource: 'screen' });

  if (turn.command && status !== 'working') return soon(() => done(''));
  if (status !== 'limited' && !(status === 'idle' && isComposerFree)) return null;
  if (turn.interruptedBy)
    return soon(() => ({ state: 'interrupted', reason: `interrupted by ${turn.interruptedBy}` }));

  const untold: TurnProgress = limit
    ? { state: 'failed', reason: limit }
    : { state: 'interrupted', reason: 'the agent went idle without a reply' };
  if (turn.provenBy === 'channel') {
    return { afterMs: mayEndUntold || status === 'limited' ? BLINK_MS : CHANNEL_MS, outcome: () => untold };
  }
  return soon((readExchange) => {
    const reply = limit ? undefined : readExchange()?.reply;
    return reply ? done(reply) : untold;
  });
}
