import { afterAll, beforeAll } from '@jest/globals';
import { Cluster } from './cluster.js';

/** One cluster for a test file. The object is filled in before the first test. */
export function useCluster(options) {
  const cluster = {};
  beforeAll(async () => {
    Object.setPrototypeOf(cluster, await Cluster.start(options));
  });
  afterAll(() => cluster.stop?.());
  return cluster;
}
