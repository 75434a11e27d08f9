import { statfsSync } from 'node:fs';
import { inBackground, log } from '#log';
import { LogFile, readLines } from './log-file.js';

const FORMAT = 1;

/** The file is written afresh once it has outgrown its live content by this much, and has doubled. */
const SLACK_BYTES = 4 * 1024 * 1024;

/** Kept free for the agents' events, which must still be recorded once new calls are refused. */
const LEAST_FREE_BYTES = 64 * 1024;

export function isDiskFull(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT', 'EFBIG'].includes((error as NodeJS.ErrnoException).code ?? '');
}

/** A row to set, or with no value, to delete. */
type Write = [table: string, key: string, value?: unknown];

/** A map that is kept on disk. After changing a value in place, `set` it again. */
export class Table<T> {
  readonly rows = new Map<string, T>();

  constructor(private readonly touch: (key: string) => void) {}

  get(key: string): T | undefined {
    return this.rows.get(key);
  }

  set(key: string, value: T): void {
    this.rows.set(key, value);
    this.touch(key);
  }

  delete(key: string): void {
    if (this.rows.delete(key)) this.touch(key);
  }

  deleteWhere(isStale: (value: T, key: string) => boolean): void {
    for (const [key, value] of this.rows) if (isStale(value, key)) this.delete(key);
  }
}

/**
 * The worker's memory: the journal, the spool and the panes, in one append-only file. All that is changed
 * between two awaits goes out as one line, so a crash never keeps a fact and loses the record reporting it.
 */
export class Store {
  /** Why the last write failed, until one works. */
  fault: string | null = null;

  private readonly tables = new Map<string, Table<unknown>>();
  private readonly dirty = new Map<string, Write>();
  private file: LogFile;
  private liveBytes: number;
  private scheduled = false;
  private closed = false;

  constructor(private readonly path: string) {
    this.load();
    try {
      this.file = LogFile.create(path, this.snapshot());
    } catch (error) {
      // With no room for a copy, the agents must still be watched.
      if (!isDiskFull(error)) throw error;
      this.file = LogFile.reopen(path);
    }
    this.liveBytes = this.file.size;
  }

  table<T>(name: string): Table<T> {
    if (!this.tables.has(name)) this.tables.set(name, new Table((key) => this.touch(name, key)));
    return this.tables.get(name) as Table<T>;
  }

  /** Writes the changes now, so that they outlive the process. Throws when the disk does not take them. */
  commit(): void {
    if (this.closed) throw new Error('the worker is stopping');
    if (this.dirty.size === 0) return;
    const writes = [...this.dirty.values()].map(([table, key]): Write => {
      const value = this.table(table).get(key);
      return value === undefined ? [table, key] : [table, key, value];
    });
    this.file.append(JSON.stringify(writes));
    this.dirty.clear();
    this.fault = null;
  }

  /** Throws unless the disk has room for a call and its result. */
  requireRoom(): void {
    this.commit();
    const { bavail, bsize } = statfsSync(this.path);
    if (bavail * bsize < LEAST_FREE_BYTES)
      throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  }

  /** Resolves once the changes would outlive a power cut. */
  async flush(): Promise<void> {
    this.commit();
    await this.file.sync();
  }

  async close(): Promise<void> {
    const flushed = this.flush();
    this.closed = true;
    await flushed.finally(() => this.file.close());
  }

  private touch(table: string, key: string): void {
    this.dirty.set(`${table} ${key}`, [table, key]);
    if (this.scheduled) return;
    this.scheduled = true;
    queueMicrotask(() => this.commitInPassing());
  }

  /** Changes that the disk refuses stay in memory, and go out with the next ones. */
  private commitInPassing(): void {
    this.scheduled = false;
    if (this.closed) return;
    try {
      this.commit();
      if (this.file.size > 2 * this.liveBytes + SLACK_BYTES) this.compact();
    } catch (err) {
      if (!this.fault) log.error({ err }, 'cannot write the journal');
      this.fault = `cannot write ${this.path}: ${(err as Error).message}`;
    }
  }

  private compact(): void {
    const old = this.file;
    // Set first, so that a disk with no room for the copy is not asked again at every write.
    this.liveBytes = old.size;
    this.file = LogFile.create(this.path, this.snapshot());
    this.liveBytes = this.file.size;
    inBackground('close the old journal', old.close());
  }

  private *snapshot(): Generator<string> {
    yield JSON.stringify({ format: FORMAT });
    for (const [name, { rows }] of this.tables) {
      for (const [key, value] of rows) yield JSON.stringify([[name, key, value]]);
    }
  }

  private load(): void {
    for (const line of readLines(this.path)) {
      let parsed: Write[] | { format: number };
      try {
        parsed = JSON.parse(line) as typeof parsed;
      } catch {
        // The lines after it still count: forgetting a send is what could get a prompt typed twice.
        log.warn({ file: this.path }, 'passed over a damaged line of the journal');
        continue;
      }
      if (!Array.isArray(parsed)) {
        if (parsed.format > FORMAT)
          throw new Error(`A newer Muster wrote ${this.path}. Upgrade this worker.`);
        continue;
      }
      for (const [table, key, value] of parsed) {
        if (value === undefined) this.table(table).rows.delete(key);
        else this.table(table).rows.set(key, value);
      }
    }
  }
}
