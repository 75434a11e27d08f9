import { resolve } from 'node:path';
import { CliError } from './exit.js';

export interface JsonOption {
  json?: boolean;
}

export interface SessionOption extends JsonOption {
  session?: string;
}

export interface TimeoutOption {
  timeout?: number;
}

export interface RuleFlags {
  allow?: string[];
  deny?: string[];
}

export interface StartFlags extends JsonOption, RuleFlags {
  /** False for `--no-push`. */
  push?: boolean;
  pr?: boolean;
  merge?: boolean;
  tool?: string;
  repo?: string;
  project?: string;
  name?: string;
  dir?: string;
  machine?: string;
  label?: string[];
  mode?: string;
  env?: string[];
  relaunch?: boolean;
  resumeAfterLimit?: boolean;
  worktree?: boolean;
  followUp?: boolean;
  fixCi?: boolean;
  queue?: boolean;
  cloud?: boolean;
  autopilot?: boolean;
  unattended?: boolean;
  maxCost?: number;
  maxTokens?: number;
  maxTurns?: number;
  maxTime?: number;
  maxIdle?: number;
  /** What follows `--`. */
  toolArgs: string[];
}

/** Reads repeated `KEY=VALUE` flags. An error never shows the value, which may be a secret. */
export function pairs(
  flag: string,
  values: string[] = [],
  bare?: (key: string) => string | undefined,
): Record<string, string> {
  return Object.fromEntries(
    values.map((pair) => {
      const at = pair.indexOf('=');
      const value = at < 0 ? bare?.(pair) : pair.slice(at + 1);
      if (at === 0 || value === undefined) throw new CliError('usage', `${flag} takes KEY=VALUE.`);
      return [at < 0 ? pair : pair.slice(0, at), value];
    }),
  );
}

/** A path such as `../app` means nothing on another machine's worker, or in another folder. */
export function repoAddress(repo: string): string {
  return /^\.\.?(\/|$)/.test(repo) ? resolve(repo) : repo;
}
