import { expect, test } from '@jest/globals';
import { addProject, READY, signals } from '../support/forge.js';
import { git } from '../support/github/git.js';
import { GitHubStandIn } from '../support/github/index.js';
import { storedAndReplayed } from '../support/replay.js';
import { useAgentCluster } from './support/agent-cluster.js';

const rig = useAgentCluster('claude');

test('claude edits a file in a worktree, names the session, asks, signals ready, and ends with one pull request', async () => {
  const { cluster, model } = rig;
  const github = await GitHubStandIn.start(cluster.dir);
  cluster.cleanUps.push(() => github.stop());
  await cluster.addWorker('forge', { env: { ...github.env, ...rig.home.env } });
  const repo = addProject(github, cluster.workDir);
  const edit = 'echo fixed > fix.txt';
  // The mock model does what a prompt says, and the label of the pick is in the next one.
  const label = `Ship it ${signals(['open-pr', 'Fix the flaky test'], READY)}`;
  const choice = JSON.stringify({ title: 'Ship it?', options: ['Not yet', label] })
    .replaceAll('[[', '[\\u005b')
    .replaceAll(']]', ']\\u005d')
    .replaceAll('\\\\n', '\\u005cn');

  const flags = [
    '--tool',
    'claude',
    '--mode',
    'manual',
    '--repo',
    repo.url,
    '--pr',
    '--allow',
    edit,
    '--max-cost',
    '5',
  ];
  const agent = cluster.handle(await cluster.muster.json(['start', '--machine', 'forge', ...flags]));
  const { choice: trust } = await cluster.api.session(agent.id, { wait: 60 });
  if (trust) await cluster.api.answer(agent.id, { option: 'Yes' });

  expect((await agent.ask(`Fix the flaky test [[sh:${edit}]]`)).state).toBe('done');
  expect(model.timesTold('You are running under Muster')).toBe(1);
  await agent.ask(signals(['set-session-name', 'flaky test'], ['await-choices', choice]));
  expect((await agent.reaches('waiting')).choice).toMatchObject({ title: 'Ship it?' });
  await cluster.api.answer(agent.id, { option: 'Ship it' });
  expect(await cluster.api.session(agent.id, { wait: 60 })).toMatchObject({ readyForMerge: true });

  expect(await cluster.muster.json(['finish'])).toMatchObject({
    outcome: 'done',
    label: 'flaky-test',
    pr: { number: 1 },
    usage: { turns: 3, costUsd: expect.any(Number) },
  });
  expect(repo.pulls).toMatchObject([
    { branch: 'muster-flaky-test', title: 'Fix the flaky test', isDraft: true },
  ]);
  expect(git(repo.path, 'diff', '--name-only', 'main', 'muster-flaky-test')).toBe('fix.txt');
  expect(git(repo.path, 'show', 'muster-flaky-test:fix.txt')).toBe('fixed');
  const [stored, replayed] = await storedAndReplayed(cluster);
  expect(stored).toEqual(replayed);
});
