import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { useAgentCluster } from './support/agent-cluster.js';

const rig = useAgentCluster('codex');

test('codex asks in default mode, also where its config file allows everything', async () => {
  const config = join(rig.home.env.HOME, '.codex', 'config.toml');
  const allowsAll = 'approval_policy = "never"\nsandbox_mode = "danger-full-access"\n';
  writeFileSync(config, allowsAll + readFileSync(config, 'utf8'));
  const agent = await rig.cluster.session({ tool: 'codex', mode: 'default' });
  await agent.send('[[sh:touch unasked]]', { wait: 30, until: 'attention' });
  expect([(await agent.show()).status, existsSync(join(rig.cluster.workDir, 'unasked'))]).toEqual([
    'waiting',
    false,
  ]);
});
