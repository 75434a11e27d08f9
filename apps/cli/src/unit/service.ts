import { createHash } from 'node:crypto';

/** A worker as a service manager runs it. Every path is absolute. */
export interface Service {
  name: string;
  program: string;
  args: string[];
  env: Record<string, string>;
  /** For a service manager that keeps no log of its own. */
  logFile: string;
}

/** Whose service it is. Root's belongs to the system. */
export interface Account {
  uid: number;
  home: string;
  configHome?: string;
}

export interface Unit {
  file: string;
  text: string;
  /** Shell commands that start it now and from then on. */
  enable: string[];
}

/** Longer than a worker gives itself to close. */
export const STOP_SECONDS = 30;

/** Each Muster home is a machine of its own, so each gets a name of its own. */
export function serviceName(musterHome: string): string {
  return `muster-worker-${createHash('sha256').update(musterHome).digest('hex').slice(0, 8)}`;
}
