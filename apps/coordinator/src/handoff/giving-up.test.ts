import { afterEach, expect, jest, test } from '@jest/globals';
import { newSession } from '../sessions/new-session.js';
import { SessionChange } from '../sessions/session-change.js';
import { advanceAdoption, beginAdoption } from './adoption.js';
import { advanceWatch, beginWatch } from './watch.js';

const HOUR = 3_600_000;

afterEach(() => void jest.useRealTimers());

/** What `advance` does to a session at this many hours after `begin`. */
function after(hours, begin, advance) {
  const meta = { outcome: 'done', pr: { number: 1, url: 'https://host.invalid/1' }, cloudAnchor: 'abc' };
  const session = { ...newSession({ id: 'u', name: 'owner' }, { tool: 'demo' }), meta };
  jest.useFakeTimers();
  begin(new SessionChange(undefined, session, []));
  jest.advanceTimersByTime(hours * HOUR);
  const change = new SessionChange(undefined, session, []);
  advance(change);
  return change;
}

test('the CI watch looks for seven days, and then fails the merge', () => {
  const at = (hours) => after(hours, (change) => beginWatch(change, true), advanceWatch);
  expect(at(7 * 24 - 1).calls).toMatchObject([{ tool: 'workspace.watch' }]);
  const { calls, session } = at(7 * 24 + 1);
  expect([calls, session.run.watch]).toEqual([[], undefined]);
  expect(session.meta.handoffResult.merge).toEqual({
    outcome: 'failed',
    error: '#1 is still open after 7 days',
  });
});

test('the adoption pass looks for 48 hours, and then says that it has given up', () => {
  const at = (hours) => after(hours, (change) => beginAdoption(change, { ok: true }), advanceAdoption);
  expect(at(47).calls).toMatchObject([{ tool: 'workspace.adopt' }]);
  const { calls, session, entries } = at(49);
  expect([calls, session.run.adoption]).toEqual([[], undefined]);
  expect(entries).toMatchObject([{ event: { message: expect.stringContaining('given up') } }]);
});
