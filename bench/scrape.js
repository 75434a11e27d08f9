// Times a scrape of /metrics with an empty database, and again with a long history and a busy fleet in it.
import { Cluster } from '../test/support/cluster.js';
import startServices from '../test/support/global-setup.js';
import stopServices from '../test/support/global-teardown.js';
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
  INSERT INTO "Session" (id, name, tool, "machineId", "ownerId", status, need, "needSince", meta, run, version)
    SELECT 's' || n, 's' || n, tool, 'm' || (1 + n % ${MACHINES}), "ownerId",
      (CASE WHEN open THEN 'waiting' ELSE 'ended' END)::"SessionStatus",
      CASE WHEN open THEN 'choice' END, CASE WHEN open THEN now() END, meta, run, 1
    FROM "Session", generate_series(1, ${SESSIONS}) n, LATERAL (SELECT n % ${SESSIONS / OPEN_SESSIONS} = 0 AS open) o;
  INSERT INTO "Turn" (id, "sessionId", number, state, text, author, "createdAt")
    SELECT id || '-' || n, id, n,
      (CASE WHEN status = 'waiting' AND n = ${TURNS_EACH} THEN 'queued' ELSE 'done' END)::"TurnState", 'hello', 'admin', now()
    FROM "Session", generate_series(1, ${TURNS_EACH}) n WHERE id = name;
  INSERT INTO "Event" SELECT 's' || s, n, now(), '{"kind": "settled"}'
    FROM generate_series(1, ${SESSIONS}) s, generate_series(1, ${EVENTS_EACH}) n;
  ANALYZE`;

async function timeScrapes(cluster) {
  const headers = { authorization: `Bearer ${cluster.token}` };
  let text;
  const run = async () => {
    text = await (await fetch(`${cluster.url}/metrics`, { headers })).text();
    if (!text.includes('\nmuster_postgres_up 1\n')) throw new Error('a scrape could not read Postgres');
  };
  const { scrape } = await measure(100, { scrape: { run } });
  const [{ sessions, events }] = await cluster.sql(
    'SELECT (SELECT count(*) FROM "Session") AS sessions, (SELECT count(*) FROM "Event") AS events',
  );
  return [`${sessions} sessions, ${events} events, ${text.match(/^\w/gm).length} series`, scrape];
}

await startServices();
let cluster;
try {
  cluster = await Cluster.start();
  await (await cluster.demo()).ask('[[usage:1,1,1]]');
  const empty = await timeScrapes(cluster);
  await cluster.sql(SEED);
  const full = await timeScrapes(cluster);
  printTable(
    'Stored',
    'the first',
    [empty, full].map((row) => [...row, empty[1]]),
  );
} finally {
  await cluster?.stop();
  await stopServices();
}
