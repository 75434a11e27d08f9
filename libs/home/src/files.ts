import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export function makePrivateDir(dir: string): string {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  return dir;
}

/** Replaces a file whole or not at all. Only its owner can read it. */
export function writePrivateFile(file: string, content: string): void {
  makePrivateDir(dirname(file));
  const draft = `${file}.${process.pid}.new`;
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  renameSync(draft, file);
}

export function writeState(file: string, value: unknown): void {
  writePrivateFile(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** Reads what `writeState` wrote, or gives null when there is no such file. */
export function readState<T>(file: string): T | null {
  if (!existsSync(file)) return null;
  const text = new TextDecoder().decode(readFileSync(file));
  try {
    return JSON.parse(text) as T;
  } catch {
    // The parser's own message would quote the file, which holds a secret.
    throw new Error(`${file} is not valid JSON. Restore it, or delete it to start afresh.`);
  }
}
