// Gathers what the agents, the API and the stream each say, as plain data for the checks.
import { spawnSync } from 'node:child_process';
import { eventually } from '../support/eventually.js';
import { fingerprint } from './follower.js';
import { readJsonLines } from './journal.js';

const PAGE = 200;
const MOST_PAGES = 100;

async function allPages(read, position) {
  const all = [];
  for (let page = 0; page < MOST_PAGES; page++) {
    const items = await eventually(() => read({ after: all.at(-1)?.[position] ?? 0, limit: PAGE }));
    if (items.length === 0) break;
    all.push(...items);
  }
  return all;
}

/** As `ps` gives it: empty for a process that is gone, T for a stopped one, Z for a dead one. */
function processState(pid) {
  return spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim();
}

async function sessionFacts({ api }, follower, { id, name, worker, temper, log: path }) {
  const turns = await allPages((query) => api.turns(id, query), 'number');
  const events = (await allPages((query) => api.events(id, query), 'seq')).map(fingerprint);
  const streamed = follower.seen.get(id);
  // A stream that never catches up is for the checks to report.
  await eventually(() => {
    if ((streamed.at(-1)?.seq ?? 0) < events.at(-1).seq) throw new Error('the stream is behind');
  }).catch(() => undefined);

  const log = readJsonLines(path).map(({ type, text, pid, at }) => ({ type, text, pid, at }));
  const { status } = await eventually(() => api.session(id));
  const process = processState(log[0].pid);
  return { name, worker, temper, status, process, log, turns, events, streamed: [...streamed] };
}

export async function collectFacts({ rig, sender, follower, storm }) {
  return {
    sessions: await Promise.all([...rig.agents.values()].map((agent) => sessionFacts(rig, follower, agent))),
    prompts: [...sender.prompts],
    faults: [...storm.faults],
    crashes: [...rig.crashes],
    retries: sender.retries,
    streams: follower.connections,
  };
}
