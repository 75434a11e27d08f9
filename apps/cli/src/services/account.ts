import { spawnSync } from 'node:child_process';

export interface Account {
  uid: number;
  gid: number;
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** For root, the first of `names` that exists, else `nobody`. Other users run the servers as themselves. */
export function unprivilegedAccount(...names: string[]): Account | undefined {
  if (!isRoot()) return undefined;
  for (const name of [...names, 'nobody']) {
    const { stdout } = spawnSync('id', [name], { encoding: 'utf8', env: serverEnv() });
    const ids = /^uid=(-?\d+).*? gid=(-?\d+)/.exec(stdout ?? '');
    // `spawn` takes signed 32-bit ids, and macOS prints nobody's -2 unsigned.
    if (ids) return { uid: Number(ids[1]) | 0, gid: Number(ids[2]) | 0 };
  }
  throw new Error(
    `Muster's servers do not run as root. Add an account named ${names[0]}, or use another user.`,
  );
}

/** Keeps the caller's secrets and PG* settings away from the servers, and their messages in English. */
export function serverEnv(): NodeJS.ProcessEnv {
  const { PATH, HOME, LD_LIBRARY_PATH } = process.env;
  return { PATH, HOME, LD_LIBRARY_PATH, LC_ALL: 'C', TZ: 'UTC' };
}
