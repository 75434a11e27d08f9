import { expect, test } from '@jest/globals';
import { newSession } from '../sessions/new-session.js';
import { SessionChange } from '../sessions/session-change.js';
import { queueRead } from './queue-rules.js';

test('a second entry that cannot be ticked off ends the run', async () => {
  const queueRun = { keys: ['a', 'b'], failedTicks: 1, callId: 'call', entry: { key: 'b', turnId: 'turn' } };
  const session = { ...newSession({ id: 'u', name: 'owner' }, { tool: 'demo' }), run: { queueRun } };
  const result = { repo: 'repo', ticked: false, entries: [{ key: 'c', text: 'The next job' }] };
  await queueRead(new SessionChange(undefined, session, []), 'call', { ok: true, result });
  expect([session.run.queueRun.isOver, session.run.question]).toEqual([true, undefined]);
});
