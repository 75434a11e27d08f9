import { cpSync } from 'node:fs';
import { afterAll, beforeAll } from '@jest/globals';
import {
  removeServices,
  startPostgres,
  startRedis,
  stopServices,
} from '../../../dist/apps/cli/src/services/index.js';
import { cliIn, Daemon } from '../../support/cli.js';
import { Cluster } from '../../support/cluster.js';
import { GitHubStandIn } from '../../support/github/index.js';
import { agentHome } from './agent-home.js';
import { startMockModel } from './mock-model.js';

/** A coordinator on a Postgres and a Redis of its own, so that those can be restarted too. The CLI adds the rest. */
class Team {
  cluster = new Cluster();
  services = this.cluster.folder('services');
  homes = [];

  constructor(tools) {
    this.tools = tools;
  }

  async start() {
    this.model = await startMockModel();
    this.github = await GitHubStandIn.start(this.cluster.dir);
    this.coordinator = await this.cluster.addCoordinator(await this.startServices());
  }

  async startServices() {
    const [postgres, redis] = await Promise.all([startPostgres(this.services), startRedis(this.services)]);
    return { DATABASE_URL: postgres.url, REDIS_URL: redis.url };
  }

  /** The `muster` of a person at a laptop that has no worker. */
  async logIn(name, token = this.cluster.token) {
    const home = this.cluster.folder(name);
    const muster = cliIn({ cwd: home, env: { HOME: home } });
    await muster.json(['login', this.coordinator.url], { input: token });
    return muster;
  }

  /** A machine whose user has set up each tool, and has yet to trust any folder. */
  async join(name, token, flags = []) {
    const home = this.cluster.folder(name);
    const setUps = this.tools.map((tool) =>
      agentHome(tool, { modelUrl: this.model.url, workDir: home, trusted: false }),
    );
    this.homes.push(...setUps);
    const env = Object.assign({ MUSTER_HOME: home }, this.github.env, ...setUps.map((setUp) => setUp.env));
    for (const setUp of setUps.slice(0, -1)) cpSync(setUp.env.HOME, env.HOME, { recursive: true });

    const args = ['worker', '--join', this.coordinator.url, '--token', token, '--name', name, ...flags];
    const worker = Object.assign(new Daemon(args, env), { home });
    this.cluster.daemons.push(worker);
    await worker.start();
  }

  /** Everything but the agents. */
  async stopEverything() {
    await Promise.all(this.cluster.daemons.map((daemon) => daemon.kill('SIGTERM')));
    await stopServices(this.services);
  }

  async startEverything() {
    await this.startServices();
    await Promise.all(this.cluster.daemons.map((daemon) => daemon.start()));
  }

  /** Each live session's timeline and screen, for a failure that shows only as a button that never came. */
  async describe() {
    const muster = await this.logIn('observer');
    const parts = [];
    for (const { name } of await muster.json(['ls']))
      for (const command of ['events', 'capture'])
        parts.push(`muster ${command} -s ${name}`, (await muster([command, '-s', name])).stdout.trim());
    return parts.join('\n');
  }

  async remove() {
    await removeServices(this.services);
    await this.cluster.stop();
    await this.github?.stop();
    await this.model?.stop();
    for (const home of this.homes) await home.remove();
  }
}

/** Gives a function that runs a test's body with the team. */
export function useTeam(tools) {
  let team;
  beforeAll(() => (team = new Team(tools)).start());
  afterAll(() => team.remove());
  return (body) =>
    body(team).catch(async (error) => {
      console.error(await team.describe().catch(String));
      throw error;
    });
}
