// Each fault strikes when it is called, and gives the function that ends it.
import { Redis } from 'ioredis';
import { cutSends } from './aim.js';
import { forgetSends } from './journal.js';
import { MID_SEND } from './plan.js';

async function killWorker(rig, { workers: [name] }, { journalOff }) {
  const worker = rig.workers[name];
  await worker.kill();
  return async () => {
    // Read only now, when every key that the dead worker sent has reached its agent.
    const cut = cutSends(rig, name);
    if (journalOff) forgetSends(worker);
    await rig.restart(worker);
    return { cut };
  };
}

async function killCoordinator(rig) {
  const replica = rig.busiestReplica();
  await replica.kill();
  return () => rig.restart(replica);
}

const killService = (name) => (rig) => {
  process.kill(rig[name].pid, 'SIGKILL');
  return () => rig.startService(name);
};

/** Wipes at both ends of the outage, so that jobs made during it are at risk too. */
async function wipeRedis(rig) {
  const wipe = async () => {
    const redis = new Redis(rig.redis.url, { retryStrategy: () => null });
    await redis.flushall().finally(() => redis.disconnect());
  };
  await wipe();
  return wipe;
}

const breakLink = (how, party) => (rig, fault) => {
  const link = rig.links[party ?? fault.workers[0]];
  link[how]();
  return () => link.restore();
};

export const FAULTS = {
  [MID_SEND]: killWorker,
  'kill worker': killWorker,
  'cut link': breakLink('cut'),
  'stall link': breakLink('stall'),
  'black-hole link': breakLink('blackHole'),
  'lose answers': breakLink('loseAnswers'),
  'kill coordinator': killCoordinator,
  'kill Redis': killService('redis'),
  'wipe Redis': wipeRedis,
  'kill Postgres': killService('postgres'),
  'cut Postgres link': breakLink('cut', 'postgres'),
  'stall Redis link': breakLink('stall', 'redis'),
  'lose client answers': breakLink('loseAnswers', 'client'),
};
