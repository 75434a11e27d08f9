import { DEFAULT_PORT } from '#protocol/plain';
import { JOIN, JSON_FLAG, LIST, WORKER } from './flags.js';
import type { CommandSpec } from './spec.js';
import { wholeNumber } from './values.js';
import { COORDINATOR_VARIABLES, WORKER_VARIABLES } from './variables.js';

const port = wholeNumber(65535);

export const SERVERS: CommandSpec[] = [
  {
    usage: 'up',
    summary: 'run Postgres, Redis, a coordinator and a worker here',
    flags: [
      JSON_FLAG,
      ['--port <n>', `the coordinator's port (default: ${DEFAULT_PORT}, or any that is free)`, port],
      ['--detach', 'return once it is ready, and leave it running'],
      ['--no-worker', 'run no worker on this machine'],
      ...WORKER,
    ],
    examples: ['muster up --detach --root ~/code'],
  },
  {
    usage: 'down',
    summary: 'stop what `up` runs; the agents keep running',
    flags: [JSON_FLAG],
    examples: ['muster down'],
  },
  {
    usage: 'coordinator',
    summary: 'run the server alone, from DATABASE_URL and REDIS_URL',
    flags: [
      ['--port <n>', 'the port to listen on', (option) => port(option).default(DEFAULT_PORT)],
      ['--host <address>', 'the address to listen on', (option) => option.default('127.0.0.1')],
    ],
    examples: ['muster coordinator --host 0.0.0.0 --port 8080'],
    variables: COORDINATOR_VARIABLES,
  },
  {
    usage: 'worker',
    summary: 'run a worker in the foreground, joining the first time',
    flags: [...JOIN, ...WORKER],
    examples: ['muster worker --join https://muster.example.com --token TOKEN --label os=linux'],
    variables: WORKER_VARIABLES,
    subcommands: [
      {
        usage: 'install',
        summary: 'write a systemd or launchd unit for it',
        flags: [...JOIN, ...WORKER, ['--print', 'print the unit, and write nothing']],
        examples: ['muster worker install --join https://muster.example.com --token TOKEN'],
      },
    ],
  },
  {
    usage: 'machines',
    summary: 'list the machines',
    flags: LIST,
    examples: ['muster machines'],
    subcommands: [
      {
        usage: 'invite',
        summary: 'mint a one-use join token',
        flags: [JSON_FLAG, ['--owner <user>', 'who will own the machine (default: you)']],
        examples: ['muster machines invite --owner USER'],
      },
      {
        usage: 'drain <machine>',
        summary: 'place no new sessions on it',
        flags: [JSON_FLAG, ['--undo', 'take new sessions again']],
        examples: ['muster machines drain build-1'],
      },
      {
        usage: 'remove <machine>',
        summary: 'revoke its key',
        flags: [JSON_FLAG, ['--force', 'also end its sessions, leaving their agents running']],
        examples: ['muster machines remove build-1'],
      },
    ],
  },
  {
    usage: 'dashboard',
    summary: 'print a one-time link that logs a browser in',
    flags: [JSON_FLAG],
    examples: ['muster dashboard'],
  },
  {
    usage: 'doctor',
    summary: 'say what is wrong here, and how to fix it',
    flags: [JSON_FLAG],
    examples: ['muster doctor'],
  },
];
