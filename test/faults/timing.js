// Pure: how the faults and the work lay against each other in time. Every clock is this machine's.

const timeOf = (iso) => (iso ? Date.parse(iso) : Infinity);

/** The prompts on the workers that a fault hit, with the times at which the coordinator saw each move. */
function affected({ sessions, prompts }, fault) {
  return sessions
    .filter(({ worker }) => fault.workers.includes(worker))
    .map(({ name, turns }) =>
      prompts
        .filter(({ session }) => session === name)
        .map(({ sentAt, turnId }) => {
          const turn = turns.find(({ id }) => id === turnId);
          const times = { deliveredAt: timeOf(turn?.deliveredAt), endedAt: timeOf(turn?.endedAt) };
          return { sentAt, ...times, isCancelled: turn?.state === 'cancelled' };
        })
        // A cancel needs no worker, so it is no sign of work.
        .filter(({ isCancelled }) => !isCancelled),
    );
}

export function hadWorkInFlight(facts, fault) {
  return affected(facts, fault)
    .flat()
    .some(({ sentAt, endedAt }) => sentAt <= fault.at && endedAt > fault.at);
}

/**
 * From the recovery until every affected session with work to do has had a turn delivered or ended. Each
 * worker gets a new prompt at the recovery, so there is always such a session.
 */
export function recoveryMs(facts, fault) {
  const { recoveredAt, resumedAt } = fault;
  const waits = affected(facts, fault).flatMap((prompts) => {
    const moves = prompts
      .filter(({ sentAt, endedAt }) => sentAt <= resumedAt && endedAt > recoveredAt)
      .map(({ deliveredAt, endedAt }) =>
        Math.min(deliveredAt > recoveredAt ? deliveredAt : Infinity, endedAt),
      );
    return moves.length > 0 ? Math.min(...moves) - recoveredAt : [];
  });
  return waits.length > 0 ? Math.max(...waits) : Infinity;
}
