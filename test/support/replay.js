import { EMPTY_META, fold } from '#timeline';

/** Each session's meta as it is stored, and as its stored events fold to. */
export async function storedAndReplayed(cluster) {
  const sessions = await cluster.sql(`
    SELECT meta, (SELECT json_agg(json_build_object('at', at, 'event', event) ORDER BY seq)
      FROM "Event" WHERE "sessionId" = s.id) AS entries FROM "Session" s`);
  if (sessions.length === 0) throw new Error('There is no session to replay.');
  const replay = (entries) =>
    entries.map(({ at, event }) => ({ at: new Date(at).toISOString(), event })).reduce(fold, EMPTY_META);
  return [sessions.map(({ meta }) => meta), sessions.map(({ entries }) => replay(entries))];
}
