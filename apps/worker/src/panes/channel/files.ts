import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';

const CHUNK_BYTES = 1 << 20;
/** Some file systems round a file's time down to two seconds. */
const FILE_TIME_SLACK_MS = 2000;

/** These files belong to the agent, which may remove one at any moment. What cannot be read is empty. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function stat(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

export function modifiedAt(path: string): number {
  return stat(path)?.mtimeMs ?? 0;
}

export function readText(path: string): string {
  return attempt(() => readFileSync(path, 'utf8')) ?? '';
}

/** A file's bytes from an offset to its present end, in pieces of bounded size. */
export function* chunks(path: string, offset: number): Generator<Buffer> {
  const size = stat(path)?.size ?? 0;
  const fd = offset < size ? attempt(() => openSync(path, 'r')) : undefined;
  if (fd === undefined) return;
  try {
    for (let position = offset; position < size;) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - position));
      const length = attempt(() => readSync(fd, chunk, 0, chunk.length, position));
      if (!length) return;
      position += length;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(fd);
  }
}

export function searchFiles(dir: string, since: number, needle: string): string[] {
  const names = attempt(() => readdirSync(dir, { recursive: true, encoding: 'utf8' })) ?? [];
  return names
    .map((name) => join(dir, name))
    .filter((path) => modifiedAt(path) >= since - FILE_TIME_SLACK_MS && contains(path, Buffer.from(needle)))
    .sort();
}

function contains(path: string, needle: Buffer): boolean {
  let window = Buffer.alloc(0);
  for (const chunk of chunks(path, 0)) {
    window = Buffer.concat([window.subarray(-needle.length), chunk]);
    if (window.includes(needle)) return true;
  }
  return false;
}
