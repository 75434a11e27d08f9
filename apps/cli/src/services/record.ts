import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export type ServerName = 'postgres' | 'redis';

/** What it takes to find a server again, or to restart it as it was. */
export interface ServerRecord {
  id: string;
  password: string;
  /** Where the database lives, when it cannot live beside this record. */
  folder?: string;
  /** The latest process. It may be long dead, and its pid recycled. */
  launch?: { pid: number; uid: number; port: number; ready: boolean };
}

export function recordPath(dir: string, name: ServerName): string {
  return join(dir, `${name}.json`);
}

export function readRecord(dir: string, name: ServerName): ServerRecord | undefined {
  const path = recordPath(dir, name);
  const text = readIfPresent(path);
  if (text === undefined) return undefined;
  try {
    return JSON.parse(text) as ServerRecord;
  } catch (cause) {
    throw new Error(`${path} is damaged. Restore it, or delete ${dir} to start with no data.`, { cause });
  }
}

export function ensureRecord(dir: string, name: ServerName): ServerRecord {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  return (
    readRecord(dir, name) ??
    writeRecord(dir, name, {
      id: `muster-${randomBytes(8).toString('hex')}`,
      password: randomBytes(24).toString('hex'),
    })
  );
}

/** Replaces the file in one step, because it holds the only copy of the password. */
export function writeRecord(dir: string, name: ServerName, record: ServerRecord): ServerRecord {
  const path = recordPath(dir, name);
  writeFileSync(`${path}.new`, `${JSON.stringify(record, null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
  return record;
}

export function readIfPresent(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
