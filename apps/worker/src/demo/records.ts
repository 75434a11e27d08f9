import { appendFileSync } from 'node:fs';
import type { DemoRecord } from '#tools';
import type { Options } from './options.js';

/** What really happened inside the agent, for a test to hold against what Muster believes. */
export type LogEntry =
  | { type: 'start'; pid: number; args: string[]; env: NodeJS.ProcessEnv }
  | { type: 'paste'; text: string }
  | { type: 'prompt'; text: string; mode: string; at: number }
  | { type: 'mode'; mode: string }
  | { type: 'command'; text: string }
  | { type: 'answer'; label: string }
  | { type: 'dialog' | 'end'; at: number }
  | { type: 'dialog-key'; key: string }
  | { type: 'quit'; by: 'keys' | 'SIGTERM' };

export interface Records {
  emit(event: DemoRecord): void;
  log(entry: LogEntry): void;
}

/** Writes are synchronous, so a line is on disk before the screen that goes with it is drawn. */
export function openRecords({ eventsFile, logFile }: Options): Records {
  return { emit: (event) => append(eventsFile, event), log: (entry) => append(logFile, entry) };
}

function append(file: string | undefined, record: object): void {
  if (file) appendFileSync(file, `${JSON.stringify(record)}\n`, { mode: 0o600 });
}
