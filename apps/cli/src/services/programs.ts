// The set-up script loads this file on its own, so it imports only Node's built-ins.
import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

export type Program = 'tmux' | 'postgres' | 'redis' | 'gh';

const APT_PACKAGES: Record<Program, string> = {
  tmux: 'tmux',
  postgres: 'postgresql',
  redis: 'redis-server',
  gh: 'gh',
};
const BREW_FORMULAE: Record<Program, string> = {
  tmux: 'tmux',
  postgres: 'postgresql@17',
  redis: 'redis',
  gh: 'gh',
};
const BREW_PREFIXES = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

/** Muster starts without `gh`, which only pull requests need. */
export function missingPrograms({ withGh = false } = {}): Program[] {
  const missing: Program[] = [];
  if (!findIn(pathFolders(), 'tmux')) missing.push('tmux');
  if (postgresFolders().length === 0) missing.push('postgres');
  if (!findRedis()) missing.push('redis');
  if (withGh && !findIn(pathFolders(), 'gh')) missing.push('gh');
  return missing;
}

/** The commands that install `missing`, in order, or null where this user can run neither apt nor Homebrew. */
export function installCommand(missing: readonly Program[]): string[][] | null {
  if (missing.length === 0) return [];
  const has = (name: string): boolean => findIn(pathFolders(), name) !== undefined;
  const isRoot = process.getuid?.() === 0;
  if (has('apt-get') && (isRoot || has('sudo'))) {
    const sudo = isRoot ? [] : ['sudo'];
    // sudo drops the caller's environment, so the variable travels in the command.
    const apt = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get'];
    return [
      [...sudo, 'apt-get', 'update'],
      [...apt, 'install', '-y', '--no-install-recommends', ...missing.map((name) => APT_PACKAGES[name])],
    ];
  }
  // Homebrew refuses to run as root.
  if (has('brew') && !isRoot) return [['brew', 'install', ...missing.map((name) => BREW_FORMULAE[name])]];
  return null;
}

/** Every folder that holds a PostgreSQL server: those on PATH, then the packaged ones, newest first. */
export function postgresFolders(): string[] {
  const folders = [
    ...pathFolders(),
    ...versionFolders('/usr/lib/postgresql', /^\d+$/),
    ...versionFolders('/usr', /^pgsql-\d+$/),
    ...kegFolders(/^postgresql(@\d+)?$/),
  ];
  return folders.filter((folder) => findIn([folder], 'postgres') && findIn([folder], 'initdb'));
}

export function findRedis(): string | undefined {
  const folders = [...pathFolders(), ...kegFolders(/^(redis|valkey)(@[\d.]+)?$/)];
  return findIn(folders, 'redis-server') ?? findIn(folders, 'valkey-server');
}

function pathFolders(): string[] {
  // The servers start in another directory, where a relative entry means something else.
  return (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
}

function kegFolders(name: RegExp): string[] {
  const prefixes = process.env.HOMEBREW_PREFIX ? [process.env.HOMEBREW_PREFIX] : BREW_PREFIXES;
  return prefixes.flatMap((prefix) => versionFolders(join(prefix, 'opt'), name));
}

function versionFolders(parent: string, name: RegExp): string[] {
  try {
    return readdirSync(parent)
      .filter((entry) => name.test(entry))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((entry) => join(parent, entry, 'bin'));
  } catch {
    return [];
  }
}

function findIn(folders: string[], name: string): string | undefined {
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
