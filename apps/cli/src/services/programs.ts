import { readdirSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import which from 'which';

/** `service` is what Debian's package starts, now and at each boot. */
const PACKAGES = {
  tmux: { name: 'tmux', apt: 'tmux', brew: 'tmux' },
  postgres: { name: 'PostgreSQL', apt: 'postgresql', brew: 'postgresql@17', service: 'postgresql' },
  redis: { name: 'Redis', apt: 'redis-server', brew: 'redis', service: 'redis-server' },
  git: { name: 'git', apt: 'git', brew: 'git' },
  gh: { name: 'the GitHub CLI (gh)', apt: 'gh', brew: 'gh' },
  ps: { name: 'ps', apt: 'procps', brew: 'procps' },
  // Only the tests need the rest.
  prometheus: { name: 'Prometheus', apt: 'prometheus', brew: 'prometheus', service: 'prometheus' },
  chromium: { name: 'Chromium', apt: 'chromium', brew: 'chromium' },
  Xvfb: { name: 'Xvfb', apt: 'xvfb', brew: 'xorg-server' },
  zsh: { name: 'zsh', apt: 'zsh', brew: 'zsh' },
  fish: { name: 'fish', apt: 'fish', brew: 'fish' },
};
export type Program = keyof typeof PACKAGES;
export const PROGRAMS = Object.keys(PACKAGES) as Program[];

const BREW_PREFIXES = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

export function nameOf(program: Program): string {
  return PACKAGES[program].name;
}

export function missingPrograms(programs: Program[]): Program[] {
  return programs.filter((program) => {
    if (program === 'postgres') return postgresFolders().length === 0;
    return !(program === 'redis' ? findRedis() : findIn(pathFolders(), program));
  });
}

/** The commands that install `missing`, in order, or null where this user can run neither apt nor Homebrew. */
export function installCommands(missing: readonly Program[]): string[][] | null {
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
        .flatMap((name) => (PACKAGES[name] as { service?: string }).service ?? [])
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
  return which.sync(name, { path: folders.join(delimiter) || '/dev/null', nothrow: true }) ?? undefined;
}
