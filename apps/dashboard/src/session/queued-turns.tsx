import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Session, Turn } from '#protocol';
import { isTurnOver } from '#protocol/plain';
import { api } from '../api/client.js';
import { useAction, useMe } from '../api/hooks.js';
import { Problem } from '../ui/feedback.js';

const MOST_SHOWN = 100;

/** Cancelled turns may lie between the open ones, so it reads back until it has them all. */
async function readQueue(session: string, openTurns: number): Promise<Turn[]> {
  const turns = await api.turns(session, { limit: Math.min(openTurns + 10, MOST_SHOWN) });
  while (turns.filter(({ state }) => !isTurnOver(state)).length < openTurns) {
    const before = (turns[0]?.number ?? 1) - 1;
    // Turns are answered in order, so nothing is open before one that is done.
    if (before === 0 || turns.some(({ state }) => state === 'done')) break;
    const limit = Math.min(before, MOST_SHOWN);
    const page = await api.turns(session, { after: before - limit, limit });
    if ((page[0]?.number ?? Infinity) > before) break;
    turns.unshift(...page.filter(({ number }) => number <= before));
  }
  return turns.filter(({ state }) => state === 'queued');
}

export function QueuedTurns({
  session: { id, openTurns, status, offline, need, access },
}: {
  session: Session;
}): ReactNode {
  const me = useMe();
  const cancel = useAction('turns');
  const { data: turns = [] } = useQuery({
    queryKey: ['turns', id, openTurns, status, offline, need],
    queryFn: () => readQueue(id, openTurns),
    enabled: openTurns > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const queued = openTurns > 0 ? turns : [];
  return (
    <>
      {queued.length > 0 && (
        <ol className="queue" aria-label="Queued turns">
          {queued.slice(0, MOST_SHOWN).map((turn) => (
            <li key={turn.id}>
              <span className="cut">{turn.text.slice(0, 300)}</span>
              <small className="muted cut">{turn.reason ?? 'queued'}</small>
              {(access === 'control' || turn.author === me.name) && (
                <button className="link" onClick={() => cancel.mutate(() => api.cancel(turn.id))}>
                  Cancel
                </button>
              )}
            </li>
          ))}
          {queued.length > MOST_SHOWN && <li className="muted">and {queued.length - MOST_SHOWN} more</li>}
        </ol>
      )}
      <Problem error={cancel.error} />
    </>
  );
}
