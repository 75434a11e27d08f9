import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chmod, chown, mkdir, mkdtemp, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { isRoot, serverEnv, unprivilegedAccount, type Account } from './account.js';
import { recordPath, writeRecord, type ServerRecord } from './record.js';

export const SUPERUSER = 'muster';

/** PostgreSQL refuses root, and no other account can reach into root's home, so root's databases live here. */
const ROOT_STORE = '/var/lib/muster';
const STAGING_PREFIX = 'init-';
/** Retries outlast an orphaned initdb that is still writing into the folder. */
const REMOVE = { recursive: true, force: true, maxRetries: 10 };

export function dataPath(dir: string, record: ServerRecord): string {
  return join(record.folder ?? join(dir, 'postgres'), 'data');
}

/** Makes the folder that holds the data folder, and says which account runs the server. */
export async function ensureFolder(
  dir: string,
  record: ServerRecord,
): Promise<{ data: string; account: Account | undefined }> {
  const local = join(dir, 'postgres');
  if (!isRoot()) {
    await mkdir(local, { recursive: true, mode: 0o700 });
    return { data: dataPath(dir, record), account: undefined };
  }
  if (existsSync(local)) {
    throw new Error(`The database in ${local} is another user's. Run Muster as them, or set MUSTER_HOME.`);
  }
  const folder = record.folder ?? (await makeRootFolder(dir, record));
  if (!existsSync(folder)) {
    throw new Error(
      `The database in ${folder} is gone. Restore it, or delete ${recordPath(dir, 'postgres')} to start with no data.`,
    );
  }
  const { uid, gid } = await stat(folder);
  return { data: dataPath(dir, { ...record, folder }), account: { uid, gid } };
}

async function makeRootFolder(dir: string, record: ServerRecord): Promise<string> {
  const { uid, gid } = unprivilegedAccount('postgres')!;
  // A strict umask would shut the account out. A store that was there already keeps its mode.
  if (await mkdir(ROOT_STORE, { recursive: true })) await chmod(ROOT_STORE, 0o711);
  const folder = join(ROOT_STORE, record.id);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // Tells an administrator whose database this is, once that home has been deleted.
  await writeFile(join(folder, 'belongs-to'), `${dir}\n`);
  await chown(folder, uid, gid);
  writeRecord(dir, 'postgres', { ...record, folder });
  return folder;
}

/** Builds the database aside and moves it into place, so `data` is either whole or absent. */
export async function initialise(
  data: string,
  initdb: string,
  password: string,
  account: Account | undefined,
): Promise<void> {
  const folder = dirname(data);
  for (const entry of await readdir(folder)) {
    if (entry.startsWith(STAGING_PREFIX)) await rm(join(folder, entry), REMOVE);
  }
  const staging = await mkdtemp(join(folder, STAGING_PREFIX));
  try {
    const passwordFile = join(staging, 'password');
    await writeFile(passwordFile, `${password}\n`, { mode: 0o600 });
    if (account) for (const path of [passwordFile, staging]) await chown(path, account.uid, account.gid);
    const args = [
      `--pgdata=${join(staging, 'data')}`,
      `--username=${SUPERUSER}`,
      `--pwfile=${passwordFile}`,
      '--auth=scram-sha-256',
      '--encoding=UTF8',
      '--locale=C',
    ];
    await promisify(execFile)(initdb, args, { ...account, cwd: '/', env: serverEnv() });
    await rename(join(staging, 'data'), data);
  } finally {
    await rm(staging, REMOVE);
  }
}

/** Deletes `dir`, and the database if it lives elsewhere. */
export async function removeData(dir: string, record: ServerRecord | undefined): Promise<void> {
  if (record?.folder && dirname(record.folder) === ROOT_STORE) await rm(record.folder, REMOVE);
  await rm(dir, REMOVE);
}
