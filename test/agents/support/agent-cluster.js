import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll } from '@jest/globals';
import { Cluster } from '../../support/cluster.js';
import { agentHome } from './agent-home.js';
import { startMockModel } from './mock-model.js';

/** The whole product, with a worker whose only way to run `tool` leads to the mock model. */
export function useAgentCluster(tool) {
  const rig = {};
  const homes = [];
  beforeAll(async () => {
    rig.model = await startMockModel();
    rig.cluster = await Cluster.start({ worker: null });
    // Some tools ask for trust only in a repository.
    execFileSync('git', ['init', '--quiet', rig.cluster.workDir]);
    rig.home = rig.addHome();
    rig.worker = await rig.cluster.addWorker('main', { env: rig.home.env });
  });
  afterAll(async () => {
    await rig.cluster?.stop();
    await rig.model?.stop();
    for (const home of homes) await home.remove();
  });

  /** A home that is removed once every agent has been ended. */
  rig.addHome = (options) => {
    homes.push(agentHome(tool, { modelUrl: rig.model.url, workDir: rig.cluster.workDir, ...options }));
    return homes.at(-1);
  };

  /** Gives a function that lists the prompts which the model has seen from now on. */
  rig.watchModel = () => {
    const earlier = rig.model.prompts().length;
    return () => rig.model.prompts().slice(earlier);
  };
  return rig;
}
