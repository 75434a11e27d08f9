import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { serverEnv } from './account.js';
import { LOOPBACK } from './ports.js';
import { dataPath, ensureFolder, initialise, SUPERUSER } from './postgres-data.js';
import { listProcesses } from './processes.js';
import { postgresFolders } from './programs.js';
import { readIfPresent } from './record.js';
import type { Server } from './server.js';

const SETTINGS = [
  `listen_addresses=${LOOPBACK}`,
  'unix_socket_directories=',
  'fsync=on',
  // Readiness is read from this log, whatever the packager's sample configuration says.
  'logging_collector=off',
  'log_destination=stderr',
  // systemd deletes a user's POSIX shared memory at logout, which a detached server outlives.
  'dynamic_shared_memory_type=mmap',
].flatMap((setting) => ['-c', setting]);

export const postgres: Server = {
  name: 'postgres',

  url: ({ password }, port) => `postgresql://${SUPERUSER}:${password}@${LOOPBACK}:${port}/postgres`,

  // The cluster name is in every child's title, so they can be found after their parent is gone.
  roleOf({ title }, { id }) {
    if (title.includes(` -c cluster_name=${id} -D `)) return 'main';
    return title.startsWith(`postgres: ${id}: `) ? 'child' : undefined;
  },

  isStopping: (dir, record) => /^stopping/m.test(readIfPresent(lockPath(dataPath(dir, record))) ?? ''),

  async prepare(dir, record) {
    const { data, account } = await ensureFolder(dir, record);
    const bin = programsFor(data);
    if (existsSync(data)) removeStaleLock(data);
    else await initialise(data, join(bin, 'initdb'), record.password, account);
    return {
      program: join(bin, 'postgres'),
      account,
      command: (port) => ({
        args: ['-c', `cluster_name=${record.id}`, '-D', data, '-p', String(port), ...SETTINGS],
      }),
      readyLine: /database system is ready to accept connections/,
    };
  },
};

/** Only the major version that wrote a data folder can read it. */
function programsFor(data: string): string {
  const major = readIfPresent(join(data, 'PG_VERSION'))?.trim();
  const bin = postgresFolders().find((folder) => major === undefined || majorVersion(folder) === major);
  if (bin) return bin;
  if (major === undefined) throw new Error('PostgreSQL is not installed. Run `muster doctor`.');
  throw new Error(
    `The database in ${data} needs PostgreSQL ${major}, which is not installed. ` +
      `Install it (apt: postgresql-${major}, Homebrew: postgresql@${major}), or convert the folder with pg_upgrade.`,
  );
}

function majorVersion(bin: string): string | undefined {
  const { stdout } = spawnSync(join(bin, 'postgres'), ['--version'], { encoding: 'utf8', env: serverEnv() });
  return /\(PostgreSQL\) (\d+)/.exec(stdout ?? '')?.[1];
}

function lockPath(data: string): string {
  return join(data, 'postmaster.pid');
}

/**
 * PostgreSQL honours a lock whose pid exists, even as a zombie or an unrelated program.
 * The lock stays only for a server that someone started on this folder by hand.
 */
function removeStaleLock(data: string): void {
  const holder = Number.parseInt(readIfPresent(lockPath(data)) ?? '', 10);
  const held = listProcesses().some(({ pid, title }) => pid === holder && title.includes(data));
  if (!held) rmSync(lockPath(data), { force: true });
}
