// The set-up script loads this file on its own, so it imports only Node's built-ins.
import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** What only the tests need. Each is looked for on PATH by its name. */
export const TEST_PROGRAMS = ['gh', 'prometheus', 'chromium', 'Xvfb'] as const;
type Extra = (typeof TEST_PROGRAMS)[number];
export type Program = 'tmux' | 'postgres' | 'redis' | Extra;

/** `service` is what Debian's package starts, now and at each boot. */
const PACKAGES: Record<Program, { apt: string; brew: string; service?: string }> = {
  tmux: { apt: 'tmux', brew: 'tmux' },
  postgres: { apt: 'postgresql', brew: 'postgresql@17', service: 'postgresql' },
  redis: { apt: 'redis-server', brew: 'redis', service: 'redis-server' },
  gh: { apt: 'gh', brew: 'gh' },
  prometheus: { apt: 'prometheus', brew: 'prometheus', service: 'prometheus' },
  chromium: { apt: 'chromium', brew: 'chromium' },
  Xvfb: { apt: 'xvfb', brew: 'xorg-server' },
};
const BREW_PREFIXES = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

/** Of the programs that Muster needs to start, and of `extras`. */
export function missingPrograms(extras: readonly Extra[] = []): Program[] {
  const missing: Program[] = [];
  if (!findIn(pathFolders(), 'tmux')) missing.push('tmux');
  if (postgresFolders().length === 0) missing.push('postgres');
  if (!findRedis()) missing.push('redis');
  return [...missing, ...extras.filter((name) => !findIn(pathFolders(), name))];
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
      [...apt, 'install', '-y', '--no-install-recommends', ...missing.map((name) => PACKAGES[name].apt)],
      // Muster and its tests run servers of their own, so the ones that the packages start are not wanted.
      ...missing
        .flatMap((name) => PACKAGES[name].service ?? [])
        .flatMap((service) => [
          [...sudo, 'service', service, 'stop'],
          [...sudo, 'update-rc.d', service, 'disable'],
        ]),
    ];
  }
  // Homebrew refuses to run as root.
  if (has('brew') && !isRoot) return [['brew', 'install', ...missing.map((name) => PACKAGES[name].brew)]];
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
