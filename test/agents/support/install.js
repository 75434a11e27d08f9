import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const PINS = [
  // npm may skip the install script that swaps the placeholder launcher for the native binary.
  { bin: 'claude', name: '@anthropic-ai/claude-code', version: '2.1.358', installScript: 'install.cjs' },
  { bin: 'codex', name: '@openai/codex', version: '0.177.4' },
];

/** Installs the pinned agent CLIs into the user's cache, unless they are there, and returns their bin folder. */
export function installAgents() {
  const cache = join(userCache(), 'muster', 'agents');
  const key = [...PINS.map((pin) => `${pin.bin}-${pin.version}`), process.platform, process.arch].join('_');
  const target = join(cache, key);
  if (!existsSync(target)) {
    mkdirSync(cache, { recursive: true });
    // The folder gets its name last, so an interrupted install is never taken for a whole one.
    const staging = mkdtempSync(join(cache, 'staging-'));
    try {
      installInto(staging);
      renameSync(staging, target);
    } catch (error) {
      // Another run may have finished first.
      if (!existsSync(target)) throw error;
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }
  return binFolder(target);
}

function installInto(prefix) {
  const specs = PINS.map((pin) => `${pin.name}@${pin.version}`);
  console.error(`Installing ${specs.join(' and ')} (about 700 MB, once).`);
  const flags = ['--ignore-scripts', '--include=optional', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', '--prefix', prefix, ...flags, ...specs], { stdio: ['ignore', 2, 2] });

  const home = mkdtempSync(join(prefix, 'home-'));
  const options = { env: { PATH: process.env.PATH, HOME: home }, encoding: 'utf8', stdio: 'pipe' };
  for (const { bin, name, version, installScript } of PINS) {
    if (installScript) {
      execFileSync(process.execPath, [installScript], {
        ...options,
        cwd: join(prefix, 'node_modules', name),
      });
    }
    const printed = execFileSync(join(binFolder(prefix), bin), ['--version'], options);
    if (!printed.includes(version)) throw new Error(`${bin} --version printed "${printed}", not ${version}.`);
  }
  rmSync(home, { recursive: true });
}

function binFolder(prefix) {
  return join(prefix, 'node_modules', '.bin');
}

function userCache() {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}
