import { expect } from '@jest/globals';
import { EMPTY_META, fold } from '#timeline';

/** Every session's stored meta is what its stored events fold to. */
export async function expectReplayable(cluster) {
  const sessions = await cluster.sql(`
    SELECT meta, (SELECT json_agg(json_build_object('at', at, 'event', event) ORDER BY seq)
      FROM "Event" WHERE "sessionId" = s.id) AS entries FROM "Session" s`);
  expect(sessions.length).toBeGreaterThan(0);
  for (const { meta, entries } of sessions) {
    const log = entries.map(({ at, event }) => ({ at: new Date(at).toISOString(), event }));
    expect(meta).toEqual(log.reduce(fold, EMPTY_META));
  }
}
