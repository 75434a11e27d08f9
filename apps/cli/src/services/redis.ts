import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unprivilegedAccount } from './account.js';
import { LOOPBACK } from './ports.js';
import { findRedis } from './programs.js';
import type { ServerRecord } from './record.js';
import type { Server } from './server.js';

export const redis: Server = {
  name: 'redis',

  url: ({ password }, port) => `redis://default:${password}@${LOOPBACK}:${port}`,

  roleOf({ pid, title }, { launch }) {
    if (pid !== launch?.pid) return undefined;
    // Redis replaces its arguments with its address as it starts.
    const address = /(?:redis|valkey)-server (\S+)/.exec(title)?.[1];
    return address === `${LOOPBACK}:${launch.port}` || (!launch.ready && address === '-')
      ? 'main'
      : undefined;
  },

  async prepare(dir, record) {
    const program = findRedis();
    if (!program)
      throw new Error('Neither redis-server nor valkey-server is installed. Run `muster doctor`.');
    const stdinFile = join(dir, 'redis.conf');
    await writeFile(stdinFile, configuration(record), { mode: 0o600 });
    return {
      program,
      // Joined machines run scripts in this server, so it does not get root's rights.
      account: unprivilegedAccount('redis', 'valkey'),
      command: (port) => ({ args: ['-', '--port', String(port)], stdinFile }),
      readyLine: /Ready to accept connections/,
    };
  },
};

function configuration({ id, password }: ServerRecord): string {
  return `bind ${LOOPBACK}
requirepass ${password}
# An evicted key would be a lost job.
maxmemory-policy noeviction
# PostgreSQL can rebuild everything here: nothing is saved, and no stray dump is loaded.
save ""
appendonly no
dbfilename ${id}.rdb
`;
}
