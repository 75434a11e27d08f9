import type { TurnProgress } from '#protocol';
import type { Exchange, Reading } from '#tools';
import type { OpenTurn } from './records.js';

/** Where the screen is all we have, this only rides out a blink between two steps of the agent's. */
const BLINK_MS = 1000;

/** After work that was seen, a reply whose words stay as they are for this long is the last one. */
const STILL_MS = 250;

/** A channel's reader may hold an ending back for four seconds, while the tool writes its transcript. */
const SILENT_INTERRUPT_MS = 5000;

/** A channel that opened the turn is trusted this long to close it. */
const CHANNEL_MS = 15_000;

/** A reply that was there before the prompt may only mean that the tool has yet to begin. */
const SAME_REPLY_MS = 15_000;

interface Facts {
  reading: Reading;
  /** With a person's draft in the composer, some tools show no sign of their work. */
  isComposerFree: boolean;
  hasShownWork: boolean;
  /** The tool's channel does not report an interrupt. */
  silentInterrupts: boolean;
  readExchange: () => Exchange | null;
}

interface Ending {
  /** How long the screen must stay like this. */
  afterMs: number;
  /** A shorter time that is enough, when no word on the screen changes. */
  stillMs?: number;
  outcome: TurnProgress;
}

/** How a turn ends when no event says so, or null while the screen shows that it has not. */
export function quietEnding(turn: OpenTurn, facts: Facts): Ending | null {
  const { isComposerFree, hasShownWork, silentInterrupts, readExchange } = facts;
  const { status, limit } = facts.reading;
  const soon = (outcome: TurnProgress): Ending => ({ afterMs: BLINK_MS, outcome });
  const done = (reply: string): TurnProgress => ({ state: 'done', reply, replySource: 'screen' });

  if (turn.command && status !== 'working') return soon(done(''));
  if (status !== 'limited' && !(status === 'idle' && isComposerFree)) return null;
  if (turn.interruptedBy)
    return soon({ state: 'interrupted', reason: `interrupted by ${turn.interruptedBy}` });

  const untold: TurnProgress = limit
    ? { state: 'failed', reason: limit }
    : { state: 'interrupted', reason: 'the agent went idle without a reply' };
  if (turn.provenBy === 'channel') {
    if (status === 'limited') return soon(untold);
    return { afterMs: silentInterrupts && hasShownWork ? SILENT_INTERRUPT_MS : CHANNEL_MS, outcome: untold };
  }
  const reply = limit ? undefined : readExchange()?.reply;
  if (!reply) return soon(untold);
  if (hasShownWork) return { ...soon(done(reply)), stillMs: STILL_MS };
  return { afterMs: reply === turn.replyBefore ? SAME_REPLY_MS : BLINK_MS, outcome: done(reply) };
}
