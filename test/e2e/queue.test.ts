import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { useForge } from '../support/forge.js';
import { git } from '../support/github/git.js';

const forge = useForge();
const { cluster } = forge;

const queueOf = (count) => ({
  'TODO_AGENTS.md': Array.from({ length: count }, (_, at) => `- [ ] Job ${at}\n`).join(''),
});
const jobsOf = (agent) => agent.prompts().map((prompt) => prompt.split('\n').at(-1));
const runQueue = (repo, request) =>
  forge.agent(repo, { queue: true, unattended: true, autoFinish: true, ...request });

test('entries go by priority, are ticked off, and a ticket puts its issue in the title', async () => {
  const repo = forge.project({
    'TODO_AGENTS.md':
      '\uFEFF## Priority 1\r\n- [ ] Low [[say:low]]\r\n- [x] Done\r\n\r\n## Priority 9\r\n* [High](tickets/high.md) [[say:high]]\r\n',
    'tickets/high.md': '# High\n\nIssue: #12\n',
  });
  const ran = await cluster.muster([
    'run',
    '--queue',
    '--unattended',
    '--pr',
    '--tool',
    'coder',
    '--repo',
    repo.url,
    '--name',
    'chores',
  ]);
  expect(ran).toMatchObject({ code: 0, stdout: 'high\nlow\n' });
  expect((await cluster.api.events('chores')).map(({ event }) => event)).toContainEqual({
    kind: 'ticket',
    path: 'tickets/high.md',
  });
  expect(repo.pulls[0].title).toMatch(/ \(#12\)$/);
  expect(readFileSync(join((await cluster.api.session('chores')).workspace, 'TODO_AGENTS.md'), 'utf8')).toBe(
    '\uFEFF## Priority 1\r\n- [x] Low [[say:low]]\r\n- [x] Done\r\n\r\n## Priority 9\r\n* [x] [High](tickets/high.md) [[say:high]]\r\n',
  );
});

test('sessions on two machines and two spellings of the URL take each entry once', async () => {
  const repo = forge.project(queueOf(16));
  await forge.addWorker('other');
  const agents = await Promise.all([
    runQueue(repo),
    runQueue(repo, { dir: repo.checkout }),
    runQueue(repo, { machine: 'other' }),
    runQueue(repo, { machine: 'other', repo: repo.url.replace(/\.git$/, '') }),
  ]);
  await Promise.all(agents.map((agent) => agent.reaches('ended')));
  expect(agents.flatMap(jobsOf).toSorted()).toEqual(
    Array.from({ length: 16 }, (_, at) => `Job ${at}`).toSorted(),
  );
});

test('a run takes 25 entries at most', async () => {
  const agent = await runQueue(forge.project(queueOf(26)));
  await eventually(async () => expect((await agent.show()).outcome).toBe('done'), 60_000);
  expect(jobsOf(agent)).toHaveLength(25);
});

test('a person who watches is asked before each entry, and what `rm` destroys is open again', async () => {
  const repo = forge.project(queueOf(3));
  const agent = await runQueue(repo, { unattended: false });
  const offered = (body) => eventually(async () => expect((await agent.show()).choice?.body).toBe(body));
  await offered('Job 0');
  await cluster.api.answer(agent.id, { option: 'continue' });
  await offered('Job 1');
  await cluster.api.answer(agent.id, { option: 'stop' });
  expect([(await agent.reaches('ended')).outcome, jobsOf(agent)]).toEqual(['done', ['Job 0']]);

  const next = await runQueue(repo);
  await next.reaches('ended');
  await cluster.api.removeWorktree(agent.id, true);
  const last = await runQueue(repo);
  await last.reaches('ended');
  expect([jobsOf(next), jobsOf(last)]).toEqual([['Job 1', 'Job 2'], ['Job 0']]);
});

test('an entry whose turn fails is not ticked off, and ends the run', async () => {
  const agent = await runQueue(forge.project({ 'TODO_AGENTS.md': '- [ ] [[fail:no]]\n- [ ] Next\n' }));
  expect((await agent.reaches('ended')).outcome).toBe('failed');
  expect([agent.prompts().length, git(agent.workspace, 'status', '--porcelain')]).toEqual([1, '']);
});

test('an entry that a cap keeps from being begun stays open for others', async () => {
  const repo = forge.project(queueOf(2));
  const capped = await runQueue(repo, { budget: { turns: 1 } });
  await capped.reaches('ended');
  const next = await runQueue(repo);
  await next.reaches('ended');
  expect([jobsOf(capped), jobsOf(next)]).toEqual([['Job 0'], ['Job 1']]);
});

test('`rm` frees no entry whose work was pushed, whatever the last handoff came to', async () => {
  const repo = forge.project(queueOf(1));
  const agent = await runQueue(repo, { handoff: 'push' });
  await agent.reaches('ended');
  await cluster.api.resume(agent.id);
  await cluster.api.end(agent.id, 'stop');
  await cluster.api.removeWorktree(agent.id);
  const next = await runQueue(repo);
  await next.reaches('ended');
  expect(jobsOf(next)).toEqual([]);
});

test('with no queue, the timeline says that none is open', async () => {
  const { session } = await cluster.muster.json([
    'run',
    '--queue',
    '--tool',
    'coder',
    '--repo',
    forge.project().url,
  ]);
  expect((await cluster.muster(['events', '-s', session.id])).stdout).toContain('none is open');
});

test('a queue with a NUL byte gives no entry, and fails the run with the reason', async () => {
  const repo = forge.project({ 'TODO_AGENTS.md': '- [ ] First\n- [ ] Sec\0ond\n' });
  const flags = ['--queue', '--unattended', '--tool', 'coder', '--name', 'nul', '--repo', repo.url];
  expect(await cluster.muster(['run', ...flags])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('TODO_AGENTS.md has a NUL byte; save it as UTF-8'),
  });
  expect([(await cluster.api.session('nul')).outcome, await cluster.api.turns('nul')]).toEqual([
    'failed',
    [],
  ]);
});
