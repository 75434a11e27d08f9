import { join, resolve } from 'node:path';
import { musterHome, readState, workerDir, writeState } from '#home';
import type { WorkerOptions } from '../../worker/src/main.js';
import { pairs } from './options.js';
import { note } from './output/print.js';

export interface WorkerFlags {
  name?: string;
  label?: string[];
  root?: string[];
  toolPath?: string[];
  allowOrigin?: string[];
  browser?: string;
  debugUrl?: string;
  capacity?: number;
  share?: boolean;
  allowBypass?: boolean;
}

/** The flags as arguments again, for a worker that is started elsewhere. */
export function workerFlagArguments(flags: WorkerFlags): string[] {
  const { name, label = [], root = [], toolPath = [], capacity, allowBypass, share } = flags;
  const valued = {
    name: [name],
    label,
    root,
    'tool-path': toolPath,
    capacity: [capacity],
    'allow-origin': flags.allowOrigin ?? [],
    browser: [flags.browser],
    'debug-url': [flags.debugUrl],
  };
  return [
    ...Object.entries(valued).flatMap(([flag, values]) =>
      values.flatMap((value) => (value === undefined ? [] : `--${flag}=${value}`)),
    ),
    ...(allowBypass ? ['--allow-bypass'] : []),
    ...(share ? ['--share'] : []),
  ];
}

export interface JoinFlags extends WorkerFlags {
  join?: string;
  token?: string;
  allowHttp?: boolean;
  fresh?: boolean;
}

export function workerOptions(flags: JoinFlags): WorkerOptions {
  return {
    home: musterHome(),
    url: flags.join,
    token: flags.token?.trim(),
    name: flags.name,
    allowHttp: flags.allowHttp ?? false,
    share: flags.share ?? false,
    allowBypass: flags.allowBypass ?? false,
    capacity: flags.capacity ?? null,
    labels: pairs('--label', flags.label),
    roots: (flags.root ?? []).map((root) => resolve(root)),
    toolPaths: pairs('--tool-path', flags.toolPath),
    allowOrigins: flags.allowOrigin ?? [],
    browser: flags.browser,
    debugUrl: flags.debugUrl,
  };
}

/** What a later start needs, which may be in another folder. A tool's bare name is left for PATH to find. */
function lasting(flags: JoinFlags): JoinFlags {
  const { label, allowOrigin, debugUrl, capacity, share, allowBypass } = flags;
  const absolute = (path: string): string => (path.includes('/') ? resolve(path) : path);
  return {
    label,
    allowOrigin,
    debugUrl,
    capacity,
    share,
    allowBypass,
    root: flags.root?.map((root) => resolve(root)),
    browser: flags.browser && absolute(flags.browser),
    toolPath: Object.entries(pairs('--tool-path', flags.toolPath)).map(
      ([tool, path]) => `${tool}=${absolute(path)}`,
    ),
  };
}

function flagsFile(): string {
  return join(workerDir(musterHome()), 'flags.json');
}

/** A start with no flags is a restart, which must not widen the roots or lift the capacity. */
export function withLastFlags(flags: JoinFlags): JoinFlags {
  const last = (!flags.fresh && readState<JoinFlags>(flagsFile())) || {};
  const [given, before] = [workerFlagArguments(lasting(flags)), workerFlagArguments(last)];
  const isRestart = given.length === 0;
  const left = before.filter((flag) => !given.includes(flag)).join(' ');
  if (left)
    note(
      isRestart
        ? `Keeping the last start's ${left}. To drop them, add --fresh.`
        : `Dropping the last start's ${left}.`,
    );
  // Leave for plain HTTP was given for one address.
  const allowHttp = flags.allowHttp ?? (flags.join ? undefined : last.allowHttp);
  return { ...flags, ...(isRestart ? last : lasting(flags)), allowHttp };
}

export function keepFlags(flags: JoinFlags): void {
  const kept = { ...lasting(flags), allowHttp: flags.allowHttp };
  // A plain restart must work on a full disk.
  if (JSON.stringify(kept) !== JSON.stringify(readState(flagsFile()))) writeState(flagsFile(), kept);
}
