import type { Membership } from '#home';
import type { Labels } from '#protocol';

export interface WorkerOptions {
  home: string;
  /** The coordinator's address. After the first join it is only needed when it has changed. */
  url?: string;
  token?: string;
  name?: string;
  allowHttp: boolean;
  share: boolean;
  allowBypass: boolean;
  capacity: number | null;
  labels: Labels;
  roots: string[];
  /** The program to run for a tool, by the tool's id, where PATH does not have it. */
  toolPaths: Record<string, string>;
  /** What a drive may open, beside its own session's preview. */
  allowOrigins: string[];
  browser?: string;
  debugUrl?: string;
}

export abstract class WorkerConfig {
  abstract readonly home: string;
  /** The worker's own folder inside the home. */
  abstract readonly dir: string;
  abstract readonly machine: Membership;
  abstract readonly share: boolean;
  abstract readonly allowBypass: boolean;
  abstract readonly capacity: number | null;
  abstract readonly labels: Labels;
  /** Real paths, with links resolved. */
  abstract readonly roots: string[];
  abstract readonly toolPaths: Record<string, string>;
  abstract readonly allowOrigins: string[];
  abstract readonly browser?: string;
  abstract readonly debugUrl?: string;
}
