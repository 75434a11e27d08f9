import { asPrompt, CALLS, type CallOutcome } from '#protocol';
import { AUTO_ACCEPT_MS, clip, QUEUE_FILE } from '#timeline';
import { askQuestion } from '../choices/question-rules.js';
import type { SessionChange } from '../sessions/session-change.js';
import { queueTurn } from '../turns/turn-rules.js';

const MOST_ENTRIES = 25;
const MOST_FAILED_TICKS = 2;

function stopQueueRun(change: SessionChange, why: string): void {
  change.session.run.queueRun!.isOver = true;
  change.log(`No further entry of ${QUEUE_FILE} is taken: ${why}.`);
}

/** Once the agent is free, has the worker tick off the entry that it has done and list the rest. */
export async function advanceQueueRun(change: SessionChange): Promise<void> {
  const { id: sessionId, run, status, openTurns } = change.session;
  const { queueRun } = run;
  if (!queueRun || queueRun.isOver || queueRun.callId || run.question || openTurns > 0) return;
  if (status !== 'idle' && status !== 'limited') return;

  const tick = queueRun.entry?.turnId && queueRun.entry.key;
  // The entry's own turn may have ended in a question, so the last turn is the one that counts.
  const last = await change.lastTurn();
  if (last && last.state !== 'done') return stopQueueRun(change, `a turn ended as ${last.state}`);
  queueRun.callId = change.call('workspace.queue', { sessionId, tick });
}

export async function queueRead(change: SessionChange, callId: string, outcome: CallOutcome): Promise<void> {
  const { id, run, ending } = change.session;
  const { queueRun } = run;
  if (queueRun?.callId !== callId) return;
  const wasTaken = !!queueRun.entry?.turnId;
  Object.assign(queueRun, { callId: undefined, entry: undefined });
  if (ending) return;
  if (!outcome.ok) {
    queueRun.fault = outcome.error.detail.replace(/\.$/, '');
    return stopQueueRun(change, queueRun.fault);
  }

  const { repo, ticked, entries } = CALLS['workspace.queue'].result.parse(outcome.result);
  if (wasTaken && !ticked) {
    change.log(`The entry could not be ticked off in ${QUEUE_FILE}.`);
    if (++queueRun.failedTicks >= MOST_FAILED_TICKS)
      return stopQueueRun(change, 'two could not be ticked off');
  }
  if (queueRun.keys.length >= MOST_ENTRIES)
    return stopQueueRun(change, `a run takes at most ${MOST_ENTRIES}`);

  const claims = await change.db.claim.findMany({
    where: { repo, key: { in: entries.map(({ key }) => key) }, sessionId: { not: id } },
  });
  const taken = new Set([...queueRun.keys, ...claims.map(({ key }) => key)]);
  const entry = entries.find(({ key }) => !taken.has(key));
  if (!entry)
    return stopQueueRun(
      change,
      claims.length > 0 ? `other sessions have taken the ${claims.length} that are open` : 'none is open',
    );

  queueRun.entry = { ...entry, repo };
  const options = [
    { id: 'continue', label: 'Continue' },
    { id: 'stop', label: 'Stop', detail: 'Finish with what is done' },
  ];
  const title = `Take the next entry of ${QUEUE_FILE}?`;
  askQuestion(
    change,
    { title, body: clip(entry.text, 2000), options, recommended: 'continue', autoAcceptMs: AUTO_ACCEPT_MS },
    'queue',
  );
}

/** The claim is stored ahead of the change. A change that is decided afresh finds that it is its own. */
export async function entryAnswered(
  change: SessionChange,
  picked: string | string[],
  author: string,
): Promise<void> {
  const { id: sessionId, run, meta } = change.session;
  const queueRun = run.queueRun!;
  if (picked !== 'continue') return stopQueueRun(change, `${author} said to stop`);

  const entry = queueRun.entry!;
  const { repo, key, text, ticket } = entry;
  await change.db.claim.createMany({ data: { repo, key, sessionId }, skipDuplicates: true });
  const claim = await change.db.claim.findUnique({ where: { repo_key: { repo, key } } });
  if (claim?.sessionId !== sessionId) return change.log('Another session has taken that entry meanwhile.');

  queueRun.keys.push(key);
  if (ticket && !meta.ticket) change.append({ kind: 'ticket', path: ticket });
  const read = ticket ? ` Read its ticket, ${ticket}, first.` : '';
  const prompt = `Do this entry of ${QUEUE_FILE}, and only this one. Muster ticks it off afterwards.${read}\n\n${text}`;
  entry.turnId = queueTurn(change, { text: asPrompt(prompt), author }).id;
}

/** An entry is claimed before its turn is typed, and a cap or a stop can come between. */
export async function freeUntypedEntry(change: SessionChange): Promise<void> {
  const { id: sessionId, run } = change.session;
  const entry = run.queueRun?.entry;
  const turn = entry?.turnId ? change.known(entry.turnId) : undefined;
  if (entry && turn?.state === 'queued')
    await change.db.claim.deleteMany({ where: { repo: entry.repo, key: entry.key, sessionId } });
}
