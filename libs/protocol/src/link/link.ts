import { z } from 'zod';

/** Raised only when old code would take a message to mean the wrong thing. */
export const PLATFORM_LINK_VERSION = 1;

const DRIVES = '/v1/harness/local-drives';

export const LinkPath = {
  /** A WebSocket that holds the machine's lease for as long as it is open. */
  LEASE: '/v1/harness/lease',
  /** A WebSocket that carries one connection to Redis. */
  RELAY: '/v1/harness/redis',
  /** A WebSocket that carries a pane's picture up and a person's keys down, while someone is attached. */
  TERMINAL: '/v1/harness/terminal',
  UPLINK: '/v1/harness/uplink',
  /** The machine as the coordinator knows it, for `doctor` where no person is logged in. */
  MACHINE: '/v1/harness/machine',
  APPS: '/v1/harness/local-apps',
  NEXT_DRIVE: `${DRIVES}/next`,
  driveResult: (id: string): string => `${DRIVES}/${encodeURIComponent(id)}`,
  driveFrames: (id: string): string => `${LinkPath.driveResult(id)}/frames`,
  driveSession: (id: string): string => `${LinkPath.driveResult(id)}/session`,
} as const;

/** Names the worker process, which tells two workers with one machine key apart. */
export const WORKER_HEADER = 'muster-worker';

export const PING_INTERVAL_MS = 1000;

/** A link that stays silent for this many pings is taken to be half open, and is cut. */
export const MISSED_PINGS = 4;

/** A large job can hold up the pongs behind it on a slow line. The lease is what notices a dead link quickly. */
export const RELAY_PATIENCE = 30;

/** The close code for a worker that asks for a lease which another worker holds. */
export const CLOSE_LEASE_HELD = 4409;

/** The first message on the lease socket. `now` lets the worker read deadlines by the coordinator's clock. */
export const Welcome = z.object({ protocol: z.int(), now: z.number(), redisDb: z.int() });
export type Welcome = z.infer<typeof Welcome>;

export const CALL_QUEUE = 'calls';

/** The names of jobs. A drive's calls come with its id as `drive`, and a job that says that one waits has none. */
export const JOBS = { calls: 'calls', drive: 'drive' } as const;

/** All of a machine's Redis keys start with this, and its ACL user can reach no others. */
export function queuePrefix(machineId: string): string {
  return `muster:${machineId}`;
}
