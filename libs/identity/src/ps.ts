import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { PPID_CHAIN_MAX_DEPTH } from './process-lists.js';

export interface ProcessEntry {
  pid: number;
  ppid: number;
  /** Tells a recycled pid from its earlier holder. */
  startedAt: string;
  /** The executable's base name. */
  command: string;
}

export type LookupProcess = (pid: number) => ProcessEntry | null;
export type LookupArgs = (pid: number) => string | null;

/** Makes a start time read the same for every caller, whatever their zone and language. */
export const PS_STABLE_ENV = { TZ: 'UTC', LC_ALL: 'C', LANG: 'C' } as const;

/** `ps` can hang on a stuck process, and a command is better off with no key than with no answer. */
const PS_TIMEOUT_MS = 1_000;

export function readProcessEntry(pid: number): ProcessEntry | null {
  return isReadable(pid) ? (readEntries(['-p', String(pid)]).get(pid) ?? null) : null;
}

export function readProcessArgs(pid: number): string | null {
  return isReadable(pid) ? (readArgs([pid]).get(pid) ?? null) : null;
}

/** Lookups for a walk up from `start`. They run `ps` twice at most, however long the walk is. */
export function ancestorLookups(start: number): { lookupProcess: LookupProcess; lookupArgs: LookupArgs } {
  let entries: Map<number, ProcessEntry> | undefined;
  let args: Map<number, string> | undefined;
  const lookupProcess: LookupProcess = (pid) =>
    isReadable(pid) ? ((entries ??= readEntries(['-A'])).get(pid) ?? null) : null;
  const chain = (): number[] =>
    [...ancestors(start, lookupProcess, PPID_CHAIN_MAX_DEPTH)].map(({ pid }) => pid);
  return { lookupProcess, lookupArgs: (pid) => (args ??= readArgs(chain())).get(pid) ?? null };
}

/** `start` and its parents, up to pid 1 or the first that cannot be read. */
export function* ancestors(
  start: number,
  lookupProcess: LookupProcess,
  limit: number,
): Generator<ProcessEntry> {
  for (let pid = start, depth = 0; depth < limit && isReadable(pid); depth++) {
    const entry = lookupProcess(pid);
    if (!entry) return;
    yield entry;
    pid = entry.ppid;
  }
}

/** Reads rows of `pid ppid lstart comm`. */
export function parseEntries(table: string): ProcessEntry[] {
  const rows = table.matchAll(/^ *(\d+) +(\d+) +(\w+ +\w+ +\d+ +[\d:]+ +\d{4}) +(\S.*)$/gm);
  return [...rows].map(([, pid, ppid, startedAt = '', comm = '']) => ({
    pid: Number(pid),
    ppid: Number(ppid),
    startedAt: startedAt.replace(/ +/g, ' '),
    command: commandOf(comm.trim()),
  }));
}

function commandOf(comm: string): string {
  // Linux shows the main thread's name, which newer versions of Node set.
  if (/^(node-)?MainThread$/.test(comm)) return 'node';
  // macOS shows a path. A slash later in a title, as in `npm exec @scope/tool`, is not one.
  return (/^\S*\//.test(comm) ? basename(comm) : comm).replace(/^-/, '');
}

function readEntries(selection: string[]): Map<number, ProcessEntry> {
  const entries = parseEntries(ps(selection, ['pid', 'ppid', 'lstart', 'comm']));
  return new Map(entries.map((entry) => [entry.pid, entry]));
}

function readArgs(pids: number[]): Map<number, string> {
  const table = pids.length > 0 ? ps(['-p', pids.join(',')], ['pid', 'args']) : '';
  return new Map(
    [...table.matchAll(/^ *(\d+) +(\S.*)$/gm)].map(([, pid, args = '']) => [Number(pid), args.trim()]),
  );
}

/** Empty wherever `ps` is missing or fails. */
function ps(selection: string[], columns: string[]): string {
  const { status, stdout } = spawnSync(
    'ps',
    [...selection, '-ww', ...columns.flatMap((name) => ['-o', `${name}=`])],
    {
      encoding: 'utf8',
      env: { PATH: process.env.PATH, ...PS_STABLE_ENV },
      timeout: PS_TIMEOUT_MS,
      killSignal: 'SIGKILL',
      maxBuffer: Infinity,
    },
  );
  return status === 0 ? stdout : '';
}

function isReadable(pid: number): boolean {
  return Number.isInteger(pid) && pid > 1;
}
