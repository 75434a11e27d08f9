import { cpSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MusterClient } from '#client';
import { removeServices, startPostgres, startRedis } from '../../dist/apps/cli/src/services/index.js';
import { Cluster, sql } from '../support/cluster.js';
import { journalOf } from './journal.js';
import { Link } from './link.js';
import { WORKERS } from './plan.js';

const portOf = ({ url }) => Number(new URL(url).port);
const through = (link, url, rest) => Object.assign(new URL(url), { port: link.port, ...rest }).href;

/** Private Postgres and Redis, two replicas, three workers and their agents, with a `Link` on every hop. */
export class Rig extends Cluster {
  servicesDir = this.folder('services');
  links = {};
  workers = {};
  agents = new Map();
  /** Coordinators and workers that ended without being killed. */
  crashes = [];

  async start(sessions) {
    // Both settle first, so that a failure of one cannot leave the other starting after the clean-up.
    const starts = [this.startService('postgres'), this.startService('redis')];
    await Promise.allSettled(starts);
    await Promise.all(starts);
    await sql(this.postgres.url, 'CREATE DATABASE faults');
    this.databaseUrl = through(this.links.postgres, this.postgres.url, { pathname: 'faults' });

    const env = { REDIS_URL: through(this.links.redis, this.redis.url) };
    this.replicas = await Promise.all([this.addCoordinator(env), this.addCoordinator(env)]);
    for (const party of ['client', ...WORKERS])
      this.links[party] = await Link.open(this.replicas.map(portOf));
    this.url = this.links.client.url;
    // With no pool, a dead connection costs the suite's own client one try and not several.
    this.api = new MusterClient({ url: this.url, token: this.token, headers: { connection: 'close' } });

    await Promise.all(
      WORKERS.map(async (name) => {
        this.workers[name] = await this.addWorker(name, { url: this.links[name].url });
        for (const session of sessions.filter(({ worker }) => worker === name)) await this.addAgent(session);
      }),
    );
    for (const daemon of this.daemons) this.noteCrashOf(daemon);
  }

  async startService(name) {
    this[name] = await { postgres: startPostgres, redis: startRedis }[name](this.servicesDir);
    this.links[name] ??= await Link.open([]);
    this.links[name].ports = [portOf(this[name])];
  }

  async addAgent(session) {
    const log = join(this.folder('logs'), `${session.name}.jsonl`);
    const args = ['--log', log, ...session.flags];
    const { id } = await this.session({ tool: 'demo', name: session.name, machine: session.worker, args });
    this.agents.set(session.name, { ...session, id, log });
  }

  async restart(daemon) {
    // A replica's port is free while it is down, and an outgoing connection can hold it for a moment.
    await daemon.start().catch((error) => {
      if (!/in use|EADDRINUSE/.test(error.message)) throw error;
      return daemon.start();
    });
    this.noteCrashOf(daemon);
  }

  noteCrashOf({ args, run: { child } }) {
    child.on(
      'exit',
      (code, signal) => child.killed || this.crashes.push(`a ${args[0]} ended with ${code ?? signal}`),
    );
  }

  /** The replica whose death the workers feel most. */
  busiestReplica() {
    const load = (replica) =>
      WORKERS.reduce((sum, name) => sum + this.links[name].connectionsTo(portOf(replica)), 0);
    return this.replicas.toSorted((a, b) => load(b) - load(a))[0];
  }

  /** Copies what explains a failure to a folder that outlives the run. */
  keepLogs(facts) {
    const kept = mkdtempSync(join(tmpdir(), 'muster-faults-logs-'));
    const copy = (from, name) => existsSync(from) && cpSync(from, join(kept, name), { recursive: true });
    copy(this.folder('logs'), 'agents');
    for (const name of ['postgres.log', 'redis.log']) copy(join(this.servicesDir, name), name);
    for (const [name, worker] of Object.entries(this.workers))
      copy(journalOf(worker), `${name}.journal.jsonl`);
    for (const [at, daemon] of this.daemons.entries())
      writeFileSync(join(kept, `${daemon.machine?.name ?? `${daemon.args[0]}-${at + 1}`}.log`), daemon.log);
    if (facts) writeFileSync(join(kept, 'facts.json'), JSON.stringify(facts));
    return kept;
  }

  async stop() {
    // A fault that is still under way must start nothing behind the clean-up.
    const refuse = () => Promise.reject(new Error('the run is over'));
    this.restart = this.startService = this.addCoordinator = this.addWorker = refuse;
    for (const link of Object.values(this.links)) link.close();
    await removeServices(this.servicesDir).finally(() => super.stop());
  }
}
