import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeState } from '#home';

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
  return (
    readRecord(dir, name) ??
    writeRecord(dir, name, {
      id: `muster-${randomBytes(8).toString('hex')}`,
      password: randomBytes(24).toString('hex'),
    })
  );
}

export function writeRecord(dir: string, name: ServerName, record: ServerRecord): ServerRecord {
  writeState(recordPath(dir, name), record);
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
