import { measure, printTable } from './measure.js';

const SESSIONS = 100_000;
const OPEN_SESSIONS = 2000;
const MACHINES = 100;
const TURNS_EACH = 5;
const EVENTS_EACH = 50;

/** Copies of one real machine and one real session. The copied machines are offline, so nothing moves. */
const SEED = `
  SET session_replication_role = replica;
  INSERT INTO "Machine" (id, name, "ownerId", "keyHash", report, "reportedAt")
    SELECT 'm' || n, 'box' || n, "ownerId", 'key' || n, report, now() FROM "Machine", generate_series(1, ${MACHINES}) n;
  INSERT INTO "Session" (id, name, tool, "machineId", "ownerId", status, need, "needSince", meta, run, version, "lastSeq", "lastTurn", "createdAt")
    SELECT 's' || n, 's' || n, tool, 'm' || (1 + n % ${MACHINES}), "ownerId",
      (CASE WHEN open THEN 'waiting' ELSE 'ended' END)::"SessionStatus",
      CASE WHEN open THEN 'choice' END, CASE WHEN open THEN now() END, meta, run, 1, ${EVENTS_EACH}, ${TURNS_EACH}, now() - n * interval '5 minutes'
    FROM "Session", generate_series(1, ${SESSIONS}) n, LATERAL (SELECT n % ${SESSIONS / OPEN_SESSIONS} = 0 AS open) o;
  INSERT INTO "Turn" (id, "sessionId", number, state, text, author, "createdAt")
    SELECT id || '-' || n, id, n,
      (CASE WHEN status = 'waiting' AND n = ${TURNS_EACH} THEN 'queued' ELSE 'done' END)::"TurnState", 'hello', 'admin', now()
    FROM "Session", generate_series(1, ${TURNS_EACH}) n WHERE id = name;
  INSERT INTO "Event" SELECT 's' || s, n, now(), jsonb_build_object('kind', 'log', 'message', repeat(md5(s::text), 3))
    FROM generate_series(1, ${SESSIONS}) s, generate_series(1, ${EVENTS_EACH}) n;
  INSERT INTO "Audit" (author, action, "sessionId", detail)
    SELECT 'user' || n % 50, 'prompt', 's' || n % ${SESSIONS}, '{"text": "hello"}' FROM generate_series(1, ${5 * SESSIONS}) n;
  ANALYZE`;

function reads(cluster, member, some) {
  const { api, url, token } = cluster;
  const month = new Date(Date.now() - 30 * 86_400_000).toISOString();
  return {
    'Session list': () => api.sessions(),
    'The same with ended ones, from any page': () => api.sessions({ ended: true, before: some() }),
    'A timeline page': () => api.events(some()),
    Turns: () => api.turns(some()),
    'A search that finds nothing': () => api.sessions({ ended: true, search: 'no such text' }),
    Inbox: () => api.inbox(),
    Machines: () => api.machines(),
    'Usage of 30 days, by user': () => api.usage({ by: 'user', since: month }),
    'Usage of all time, by session': () => api.usage(),
    'Audit log': () => api.audit(),
    'Audit log of a user with no rows': () => api.audit({ user: 'member' }),
    'Audit log, as a member': () => member.audit(),
    '`/metrics`': async () =>
      (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).text(),
  };
}

export default async function bench(cluster, samples) {
  const agent = await cluster.demo();
  await agent.ask('[[usage:1,1,1]]');
  const { api: member } = await cluster.addUser('member');
  const time = (some) =>
    measure(
      samples / 5,
      Object.fromEntries(Object.entries(reads(cluster, member, some)).map(([name, run]) => [name, { run }])),
    );
  const empty = await time(() => agent.id);
  await cluster.sql(SEED);
  const full = await time(() => `s${1 + Math.floor(Math.random() * SESSIONS)}`);
  printTable(
    'With 100,000 sessions and 5 million events',
    'nearly empty',
    Object.entries(full).map(([name, times]) => [name, times, empty[name]]),
  );
}
