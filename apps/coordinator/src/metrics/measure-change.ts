import { isTurnOver, type TimelineEvent } from '#protocol';
import type { SessionChange } from '../sessions/session-change.js';
import { TOKEN_FIELDS, TOTALS, type Labels, type Total } from './catalogue.js';
import { secondsBetween } from './samples.js';

/** A turn whose proof came at `seq` of its timeline. Another replica may have dispatched it. */
export interface Delivery {
  sessionId: string;
  turnId: string;
  seq: number;
  at: Date;
}

export interface Meter {
  count(total: Total, labels?: Labels, amount?: number): void;
  delivered(delivery: Delivery): void;
}

// In one report. An agent can claim any amount, and an absurd one would drown a total for good.
const MOST_DOLLARS = 100_000;
const MOST_TOKENS = 1e11;

type EventOf<Kind> = Extract<TimelineEvent, { kind: Kind }>;

/** Says what a stored change adds to the totals. It runs on every prompt's path, and so reads only memory. */
export function measureChange(change: SessionChange, meter: Meter): void {
  const { session, was, now } = change;
  if (session.version === 1) meter.count(TOTALS.sessionsStarted);
  if (session.status === 'ended' && was.status !== 'ended')
    meter.count(TOTALS.sessionsEnded, { outcome: session.meta.outcome });
  // One choice that follows another keeps the need, and starts its clock again.
  if (was.need && was.needSince && session.needSince !== was.needSince)
    meter.count(TOTALS.waits, { need: was.need }, secondsBetween(was.needSince, now));
  measureUsage(change, meter);

  let { status } = was;
  for (const { seq, event } of change.entries) {
    if (event.kind === 'turn') measureTurn(change, event, seq, meter);
    if (event.kind === 'handoff') measureHandoff(change, event, meter);
    if (event.kind !== 'status') continue;
    if (event.status === 'unknown' && status !== 'unknown')
      meter.count(TOTALS.unknownScreens, { tool: session.tool });
    status = event.status;
  }
}

function measureTurn(
  change: SessionChange,
  { turnId, state }: EventOf<'turn'>,
  seq: number,
  meter: Meter,
): void {
  const { session, now } = change;
  const turn = change.known(turnId);
  if (isTurnOver(state)) {
    meter.count(TOTALS.turns, { state });
    if (turn?.deliveredAt) meter.count(TOTALS.turnWork, {}, secondsBetween(turn.deliveredAt, now));
  }
  // A turn that is delivered as it is made was typed by a person in the pane.
  if (state !== 'delivered' || !turn || change.addedTurns.has(turn)) return;
  meter.count(TOTALS.turnWait, {}, secondsBetween(turn.createdAt, now));
  meter.delivered({ sessionId: session.id, turnId, seq, at: now });
}

function measureHandoff({ was }: SessionChange, handoff: EventOf<'handoff'>, meter: Meter): void {
  const { outcome } = handoff;
  if (outcome === 'failed') return meter.count(TOTALS.handoffs, { outcome, reason: handoff.step });
  if (handoff.merge) meter.count(TOTALS.merges, { outcome: handoff.merge.outcome });
  if (outcome === 'skipped') return meter.count(TOTALS.handoffs, { outcome, reason: handoff.reason });
  // The CI watch reports a merge with the same event, and that is no second handoff.
  if (!was.isWatched) meter.count(TOTALS.handoffs, { outcome, reason: 'none' });
}

/** A session's usage is a running total. One that falls adds nothing, since a counter may only rise. */
function measureUsage({ session: { tool, meta }, was }: SessionChange, meter: Meter): void {
  const [before, after] = [was.meta.usage, meta.usage];
  if (!after || after === before) return;
  const rise = (field: keyof typeof after): number => {
    const amount = (after[field] ?? 0) - (before?.[field] ?? 0);
    return amount > 0 && amount <= (field === 'costUsd' ? MOST_DOLLARS : MOST_TOKENS) ? amount : 0;
  };
  for (const [kind, field] of Object.entries(TOKEN_FIELDS))
    meter.count(TOTALS.tokens, { tool, kind }, rise(field));
  meter.count(TOTALS.cost, { tool }, rise('costUsd'));
}
