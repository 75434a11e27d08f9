import type { Variable } from './spec.js';

export const COMMON_VARIABLES: Variable[] = [
  ['MUSTER_HOME', 'where state is kept (default: ~/.muster)'],
  [
    'MUSTER_URL',
    "the coordinator's address, in place of the saved one; the saved token is never sent to another host",
  ],
  ['MUSTER_TOKEN', 'a token, in place of the saved one'],
  ['MUSTER_SESSION_ID', 'the session to use when there is no --session'],
  ['MUSTER_AGENT_ID', 'tells apart the agents that one program hosts'],
  ['NO_COLOR', 'turns colours off; a pipe never gets any'],
];

const LOG: Variable = [
  'MUSTER_LOG',
  'the level: debug, info, warn or error; logs are JSON lines on stderr (default: info)',
];

export const COORDINATOR_VARIABLES: Variable[] = [
  ['DATABASE_URL', 'its Postgres, such as postgresql://user:password@host/muster'],
  ['REDIS_URL', 'its Redis, which must have a password, such as redis://:password@host'],
  [
    'MUSTER_ADMIN_TOKEN',
    "becomes the first admin's token; without it the first start prints one, and a new value gets a locked-out admin back in",
  ],
  ['MUSTER_METRICS_TOKEN', 'a token that opens only /metrics'],
  ['MUSTER_PUBLIC_URL', 'its address behind a proxy'],
  ['MUSTER_PUSH_ORIGINS', "push services to allow besides the browsers' own, as origins with commas between"],
  [
    'MUSTER_EVENT_RETENTION_DAYS',
    'delete the timelines and drive steps that ended, and the records set aside, longer ago (default: keep all)',
  ],
  LOG,
];

export const WORKER_VARIABLES: Variable[] = [
  ['MUSTER_JOIN_TOKEN', 'the same as --token, kept off the command line'],
  LOG,
];
