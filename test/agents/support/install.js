import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fromConda } from '../../support/conda.js';
import { loopbackOnly } from './namespace.js';

/** qwen and command-code need this. Under an older Node they fail at start. */
const NODE_MAJOR = 22;

const PINS = [
  // npm may skip the install script that swaps a placeholder launcher for the native binary.
  { bin: 'claude', name: '@anthropic-ai/claude-code', version: '2.1.358', installScript: 'install.cjs' },
  { bin: 'codex', name: '@openai/codex', version: '0.177.4' },
  { bin: 'gemini', name: '@google/gemini-cli', version: '0.72.0' },
  { bin: 'opencode', name: 'opencode-ai', version: '1.19.5', installScript: 'postinstall.mjs' },
  { bin: 'copilot', name: '@github/copilot', version: '1.0.102' },
  // Its bundled ripgrep lacks the execute bit, which puts a warning on the screen.
  { bin: 'qwen', name: '@qwen-code/qwen-code', version: '0.24.4', executables: /(^|\/)rg$/ },
  // It crashes at start with the newest release of this dependency.
  {
    bin: 'command-code',
    name: 'command-code',
    version: '1.64.0',
    beside: ['@opentelemetry/semantic-conventions@1.38.0'],
  },
];

/**
 * Installs the pinned agent CLIs (about 2 GB) into the user's cache, unless they are there. Returns the
 * folders to put in front of PATH, as one string.
 */
export function installAgents() {
  const node = nodeFolder();
  const agents = PINS.map((pin) =>
    cached(`${pin.bin}-${pin.version}`, (prefix) => installAgent(prefix, pin, node)),
  );
  return [...agents.map(binFolder), node].join(delimiter);
}

function cached(name, install) {
  const cache = join(userCache(), 'muster', 'agents');
  const target = join(cache, [name, process.platform, process.arch].join('_'));
  if (existsSync(target)) return target;

  console.error(`Installing ${name}, once.`);
  mkdirSync(cache, { recursive: true });
  // The folder gets its name last, so an interrupted install is never taken for a whole one.
  const staging = mkdtempSync(join(cache, 'staging-'));
  try {
    install(join(staging, name));
    renameSync(join(staging, name), target);
  } catch (error) {
    // Another run may have finished first.
    if (!existsSync(target)) throw error;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return target;
}

function nodeFolder() {
  if (Number.parseInt(process.versions.node) >= NODE_MAJOR) return dirname(process.execPath);
  return join(
    cached(`nodejs-${NODE_MAJOR}`, (prefix) => fromConda(`nodejs=${NODE_MAJOR}`, prefix)),
    'bin',
  );
}

function installAgent(prefix, { bin, name, version, installScript, executables, beside = [] }, node) {
  npmInstall(prefix, [`${name}@${version}`, ...beside]);
  const cwd = join(prefix, 'node_modules', name);
  for (const file of executables ? readdirSync(cwd, { recursive: true }) : []) {
    if (executables.test(file)) chmodSync(join(cwd, file), 0o755);
  }

  const home = mkdtempSync(join(prefix, 'home-'));
  const env = { PATH: [node, process.env.PATH].join(delimiter), HOME: home, TMPDIR: home };
  if (installScript) run(process.execPath, [installScript], { cwd, env });
  const [command, ...args] = loopbackOnly([join(binFolder(prefix), bin), '--version']);
  const printed = execFileSync(command, args, { env, encoding: 'utf8', stdio: 'pipe' });
  if (!printed.includes(version)) throw new Error(`${bin} --version printed "${printed}", not ${version}.`);
  rmSync(home, { recursive: true });
}

function npmInstall(prefix, specs) {
  const flags = ['--ignore-scripts', '--include=optional', '--no-audit', '--no-fund', '--loglevel=error'];
  run('npm', ['install', '--prefix', prefix, ...flags, ...specs]);
}

function run(command, args, options) {
  execFileSync(command, args, { stdio: ['ignore', 2, 2], ...options });
}

function binFolder(prefix) {
  return join(prefix, 'node_modules', '.bin');
}

function userCache() {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}
