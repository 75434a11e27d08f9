import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { removeServices } from '../../dist/apps/cli/src/services/index.js';
import { killAgents } from '../support/cluster.js';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

/** What npm needs to reach its registry from this machine. */
const NETWORK = /^(NODE_EXTRA_CA_CERTS|(https?|no)_proxy|npm_config_(registry|cafile))$/i;

export const IS_ROOT = process.getuid() === 0;

function idOfNobody(flag) {
  return Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' })) | 0;
}

/** Someone with an empty home, this Node, and nothing of the checkout on their PATH. */
export class Stranger {
  constructor(dir, { name, node, root }) {
    this.home = join(dir, name);
    this.account = IS_ROOT && !root ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : {};
    const prefix = join(this.home, '.local');
    const system = process.env.PATH.split(delimiter).filter(
      (folder) => !/node_modules|^\/root\b/.test(folder),
    );
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([key]) => NETWORK.test(key))),
      PATH: [join(prefix, 'bin'), node, ...system].join(delimiter),
      HOME: this.home,
      LANG: 'C.UTF-8',
      npm_config_prefix: prefix,
      npm_config_cache: join(dir, root ? 'root-cache' : 'user-cache'),
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
    };
    for (const folder of [this.home, this.env.npm_config_cache]) mkdirSync(folder, { recursive: true });
    execFileSync('git', [
      'clone',
      '--quiet',
      '--bare',
      '--no-local',
      CHECKOUT,
      join(this.home, 'muster.git'),
    ]);
    if (this.account.uid)
      execFileSync('chown', [
        '-R',
        `${this.account.uid}:${this.account.gid}`,
        this.home,
        this.env.npm_config_cache,
      ]);
  }

  /** Starts a shell command in a folder of their home. */
  start(command, folder = '.') {
    const options = { ...this.account, env: this.env, cwd: join(this.home, folder), detached: true };
    const child = spawn('sh', ['-ec', command], { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    const done = once(child, 'close').then(([code]) => code);
    // As Ctrl-C does.
    const interrupt = () => (process.kill(-Number(child.pid), 'SIGINT'), done);
    return { output, done, interrupt };
  }

  /** Runs one, which must succeed, and gives what it printed. */
  async run(command, folder) {
    const { output, done } = this.start(command, folder);
    const code = await done;
    if (code !== 0) throw new Error(`${command} exited ${code}:\n${output.stdout}${output.stderr}`);
    return output.stdout;
  }

  /** Ends whatever a failed test has left running. */
  async leave() {
    const home = join(this.home, '.muster');
    const main = join(CHECKOUT, 'dist/apps/cli/src/main.js');
    execFileSync(process.execPath, [main, 'down'], { env: { ...this.env, MUSTER_HOME: home } });
    killAgents(home);
    await removeServices(join(home, 'services'));
  }
}
