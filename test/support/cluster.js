import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { MusterClient } from '#client';
import { cliIn, Daemon } from './cli.js';
import { eventually } from './eventually.js';

/** Longer than the worker takes to give up on a send. */
const WAIT_SECONDS = 45;

export async function sql(url, text, values) {
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

export async function newDatabase() {
  const name = `muster_${randomBytes(6).toString('hex')}`;
  await sql(process.env.TEST_DATABASE_URL, `CREATE DATABASE ${name}`);
  return Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: name }).href;
}

/** Ends a home's tmux server and the agents in it. */
export function killAgents(home) {
  const socket = join(home, 'worker', 'tmux.sock');
  const tmux = (...args) => spawnSync('tmux', ['-N', '-S', socket, ...args], { encoding: 'utf8' });
  for (const pid of tmux('list-panes', '-a', '-F', '#{?pane_dead,,#{pane_pid}}').stdout.match(/\d+/g) ?? []) {
    spawnSync('kill', ['-KILL', pid]);
  }
  tmux('kill-server');
}

/** A real coordinator on a database of its own, and real workers, each a process as users run it. */
export class Cluster {
  dir = realpathSync(mkdtempSync(join(tmpdir(), 'muster-')));
  token = randomBytes(24).toString('hex');
  workDir = this.folder('work');
  daemons = [];
  cleanUps = [];

  /** With `worker: null` there is no worker yet. Otherwise the first one shares its home with the CLI. */
  static async start({ worker = {}, env } = {}) {
    const cluster = new Cluster();
    cluster.databaseUrl = await newDatabase();
    cluster.coordinator = await cluster.addCoordinator(env);
    cluster.url = cluster.coordinator.url;
    cluster.api = new MusterClient({ url: cluster.url, token: cluster.token });
    cluster.muster = cluster.cli(cluster.token, 'main');
    if (worker) cluster.worker = await cluster.addWorker('main', worker);
    return cluster;
  }

  folder(...names) {
    mkdirSync(join(this.dir, ...names), { recursive: true });
    return join(this.dir, ...names);
  }

  sql(text, values) {
    return sql(this.databaseUrl, text, values);
  }

  cli(token, home) {
    const env = { HOME: this.dir, MUSTER_HOME: this.folder(home), MUSTER_URL: this.url, MUSTER_TOKEN: token };
    return cliIn({ cwd: this.workDir, env });
  }

  async addCoordinator(env = {}) {
    const services = { DATABASE_URL: this.databaseUrl, REDIS_URL: process.env.TEST_REDIS_URL };
    const daemon = new Daemon(['coordinator', '--port', '0'], {
      ...services,
      MUSTER_ADMIN_TOKEN: this.token,
      ...env,
    });
    this.daemons.push(daemon);
    const { port } = await daemon.start();
    return Object.assign(daemon, {
      url: `http://127.0.0.1:${port}`,
      args: ['coordinator', '--port', `${port}`],
    });
  }

  async addWorker(name, { args = [], env = {}, url = this.url, owner } = {}) {
    const { token } = await this.api.invite({ owner });
    const home = this.folder(name);
    const flags = ['--join', url, '--token', token, '--name', name, '--root', this.workDir, ...args];
    const daemon = new Daemon(['worker', ...flags], { HOME: this.dir, MUSTER_HOME: home, ...env });
    this.daemons.push(Object.assign(daemon, { home }));
    await daemon.start();
    return Object.assign(daemon, {
      machine: JSON.parse(readFileSync(join(home, 'worker', 'machine.json'), 'utf8')),
    });
  }

  async addUser(name, role = 'member') {
    const { token } = await this.api.addUser({ name, role });
    return { token, api: new MusterClient({ url: this.url, token }), muster: this.cli(token, name) };
  }

  /** Starts a session and, unless it has a prompt, waits until it is idle or needs a person. */
  async session(request) {
    const started = await this.api.start({ machine: 'main', dir: this.workDir, ...request });
    if (!request.prompt) await this.api.session(started.id, { wait: 60 });
    return this.handle(started);
  }

  handle(session) {
    return new SessionHandle(this.api, session);
  }

  /** A scripted agent. `seen(type)` is its own record of what reached it. */
  async demo(flags = [], request = {}) {
    const log = join(this.folder('logs'), randomBytes(6).toString('hex'));
    const handle = await this.session({ tool: 'demo', args: ['--log', log, ...flags], ...request });
    const lines = () => (existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : []);
    const seen = (type) =>
      lines()
        .map((line) => JSON.parse(line))
        .filter((entry) => entry.type === type);
    return Object.assign(handle, { seen, prompts: () => seen('prompt').map(({ text }) => text) });
  }

  async stop() {
    for (const cleanUp of this.cleanUps) await cleanUp();
    await Promise.all(this.daemons.map((daemon) => daemon.kill()));
    for (const { home } of this.daemons) if (home) killAgents(home);
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}

class SessionHandle {
  constructor(api, session) {
    Object.assign(this, { api }, session);
  }

  /** Acts on the pane as a person at the machine would. */
  tmux(command, ...args) {
    const { socket, id } = this.pane;
    return execFileSync('tmux', ['-u', '-S', socket, command, '-t', id, ...args], { encoding: 'utf8' });
  }

  show() {
    return this.api.session(this.id);
  }

  turns() {
    return this.api.turns(this.id, { limit: 1000 });
  }

  async events() {
    return (await this.api.events(this.id, { after: 0, limit: 1000 })).map(({ event }) => event);
  }

  send(text, options) {
    return this.api.send(this.id, text, options);
  }

  /** Sends a prompt, and gives its turn once that has ended. */
  ask(text) {
    return this.send(text, { wait: WAIT_SECONDS });
  }

  ended(turn) {
    return this.api.turn(turn.id, { wait: WAIT_SECONDS });
  }

  reaches(status) {
    return eventually(async () => {
      const session = await this.show();
      if (session.status !== status) throw new Error(`the session is ${session.status}, not ${status}`);
      return session;
    });
  }

  shows(text) {
    return eventually(() => {
      const screen = this.tmux('capture-pane', '-p');
      if (!screen.includes(text)) throw new Error(`the pane does not show "${text}":\n${screen}`);
    });
  }
}
