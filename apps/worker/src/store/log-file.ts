import {
  closeSync,
  existsSync,
  fdatasync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

const syncData = promisify(fdatasync);

/** The whole lines of a file. A last line with no newline is a write that a crash cut short. */
export function* readLines(path: string): Generator<string> {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  for (let start = 0, end = 0; (end = bytes.indexOf('\n', start)) >= 0; start = end + 1) {
    yield bytes.toString('utf8', start, end);
  }
}

/** A file that takes whole lines or nothing. */
export class LogFile {
  size = 0;
  private syncing: Promise<unknown> = Promise.resolve();

  private constructor(private readonly fd: number) {}

  /** Replaces the file at `path` with these lines, whole or not at all, and opens it for more. */
  static create(path: string, lines: Iterable<string>): LogFile {
    const draft = `${path}.new`;
    rmSync(draft, { force: true });
    const file = new LogFile(openSync(draft, 'a', 0o600));
    try {
      for (const line of lines) file.append(line);
      fsyncSync(file.fd);
      renameSync(draft, path);
    } catch (error) {
      closeSync(file.fd);
      rmSync(draft, { force: true });
      throw error;
    }
    const folder = openSync(dirname(path), 'r');
    fsyncSync(folder);
    closeSync(folder);
    return file;
  }

  /** Opens the file as it is, less a last line that was cut short. */
  static reopen(path: string): LogFile {
    const file = new LogFile(openSync(path, 'a'));
    file.size = readFileSync(path).lastIndexOf('\n') + 1;
    ftruncateSync(file.fd, file.size);
    return file;
  }

  /** Once this returns, the line outlives the process. `sync` makes it outlive the machine. */
  append(line: string): void {
    const bytes = Buffer.from(`${line}\n`);
    try {
      writeFileSync(this.fd, bytes);
    } catch (error) {
      // A full disk takes part of a line, which would spoil the next one.
      ftruncateSync(this.fd, this.size);
      throw error;
    }
    this.size += bytes.length;
  }

  sync(): Promise<void> {
    const synced = syncData(this.fd);
    this.syncing = Promise.allSettled([this.syncing, synced]).then(() => undefined);
    return synced;
  }

  async close(): Promise<void> {
    await this.syncing;
    closeSync(this.fd);
  }
}
