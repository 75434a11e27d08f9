import type { Account } from './account.js';
import type { RunningProcess } from './processes.js';
import type { ServerName, ServerRecord } from './record.js';

export interface Service {
  url: string;
  pid: number;
  stop(): Promise<void>;
}

/** All that differs between the two servers. */
export interface Server {
  name: ServerName;
  url(record: ServerRecord, port: number): string;
  /** What `candidate` is to the recorded server, judged by its title: a pid alone may have been recycled. */
  roleOf(candidate: RunningProcess, record: ServerRecord): 'main' | 'child' | undefined;
  /** Whether a live server has begun to shut down, where that takes long enough to matter. */
  isStopping?(dir: string, record: ServerRecord): boolean;
  /** Runs while none of the server's processes do. It may update the record on disk. */
  prepare(dir: string, record: ServerRecord): Promise<Launcher>;
}

export interface Launcher {
  program: string;
  account: Account | undefined;
  command(port: number): { args: string[]; stdinFile?: string };
  /** What the server logs once it accepts connections. */
  readyLine: RegExp;
}
