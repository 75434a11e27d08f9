import { describe, expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { commitFiles, READY, signals, useForge } from '../support/forge.js';
import { git, tip } from '../support/github/git.js';
import { storedAndReplayed } from '../support/replay.js';

const forge = useForge();
const { cluster } = forge;

const PROTECTED = { autoMerge: true, requiredChecks: ['test'] };
const checks = (state, name = 'test') => [{ name, state, url: 'https://ci.localhost/1' }];

/** An agent that has committed a change and said that it is ready, with a merge armed. */
async function ready({ files = {}, github = {}, request = {}, blocks = [READY] } = {}) {
  const repo = forge.project(files, github);
  const agent = await forge.agent(repo, { handoff: 'merge', ...request });
  const head = commitFiles(agent.workspace, { 'work.txt': 'Some work' });
  await agent.signal(['set-session-name', 'the-work'], ...blocks);
  const merge = async () => (await agent.show()).handoff.merge;
  const logs = async () => (await agent.events()).flatMap(({ message }) => message ?? []).join('\n');
  return {
    repo,
    agent,
    head,
    finish: async () => (await agent.finish()).handoff.merge,
    merges: (outcome) => eventually(async () => expect(await merge()).toMatchObject({ outcome })),
    logs: (text) => eventually(async () => expect(await logs()).toContain(text)),
  };
}

describe('a merge is withheld, and the pull request is a draft,', () => {
  test('without the ready signal, until a person merges it', async () => {
    const { repo, agent, head, finish } = await ready({ blocks: [] });
    repo.setChecks(head, checks('success'));
    expect(await finish()).toEqual({ outcome: 'withheld', reason: 'not-ready-for-merge' });
    expect(repo.pulls).toMatchObject([{ isDraft: true, state: 'open' }]);
    expect(await cluster.muster(['merge', '-s', agent.id])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('it is merged'),
    });
    expect(await cluster.api.audit({ session: agent.id, action: 'merge' })).toHaveLength(1);
  });

  test('when a turn has come since the signal', async () => {
    const { agent, finish } = await ready();
    await agent.ask('one more thing');
    expect(await finish()).toEqual({ outcome: 'withheld', reason: 'not-ready-for-merge' });
  });

  test('while a TODO file in the subfolder that the agent works in has open entries', async () => {
    const repo = forge.project({ 'web/index.html': 'A page' });
    const agent = await forge.agent(repo, { dir: `${repo.checkout}/web`, handoff: 'merge' });
    agent.write({ 'work.txt': 'Some work', 'TODO_the-work.agent.md': '- [ ] Not done\n' });
    await agent.signal(['set-session-name', 'the-work'], READY);
    expect((await agent.finish()).handoff.merge).toEqual({
      outcome: 'withheld',
      reason: 'session-todo-open',
    });
  });

  test("while the session's TODO file has open entries", async () => {
    const { repo, agent, finish } = await ready();
    agent.write({ 'TODO_THE_WORK.agent.md': '- [x] Done\r\n- [ ] Not done\r\n' });
    expect(await finish()).toEqual({ outcome: 'withheld', reason: 'session-todo-open' });
    expect(repo.pulls).toMatchObject([{ isDraft: true }]);
  });
});

test('green checks merge at once, as a squash, whatever is open in the shared queue', async () => {
  const { repo, head, finish } = await ready({ files: { 'TODO_AGENTS.md': '- [ ] Later\n' } });
  repo.setChecks(head, checks('success'));
  expect(await finish()).toEqual({ outcome: 'merged' });
  expect(git(repo.path, 'log', '--format=%s', 'main')).toBe('the-work (#1)\nChange some files');
});

test('a refusal fails the merge and not the handoff', async () => {
  const { repo, agent, head, finish } = await ready();
  repo.setChecks(head, checks('success'));
  repo.fail('merge', { status: 200, message: 'A review is required' });
  expect(await finish()).toEqual({
    outcome: 'failed',
    error: expect.stringContaining('A review is required'),
  });
  expect((await agent.show()).handoff.outcome).toBe('done');
});

test('auto-merge is armed where checks are required, and its merge reaches the timeline', async () => {
  const { repo, head, finish, merges } = await ready({ github: PROTECTED });
  expect(await finish()).toEqual({ outcome: 'auto-armed' });
  repo.setChecks(head, checks('success'));
  await merges('merged');
  expect(repo.calls).not.toContain('merge');
});

test('auto-merge is disarmed before new work is pushed, which needs a new signal', async () => {
  const { repo, agent, finish } = await ready({ github: PROTECTED });
  await finish();
  await cluster.api.resume(agent.id);
  await agent.ask('more');
  repo.setChecks(commitFiles(agent.workspace, { 'more.txt': 'More' }), checks('success'));
  expect(await finish()).toMatchObject({ outcome: 'withheld' });
  expect(repo.pulls).toMatchObject([{ state: 'open', autoMerge: false }]);
});

describe('a merge that is under way is called off', () => {
  const CALLED_OFF = { outcome: 'withheld', reason: 'called-off' };

  test.each([
    ['watched', {}],
    ['auto-armed', PROTECTED],
  ])('by `arm none` when it is %s', async (outcome, github) => {
    const { repo, agent, head, finish } = await ready({ github });
    expect(await finish()).toEqual({ outcome });
    expect(await cluster.muster(['arm', 'none', '-s', agent.id])).toMatchObject({ code: 0 });
    await eventually(async () => expect((await agent.show()).handoff.merge).toEqual(CALLED_OFF));
    repo.setChecks(head, checks('success'));
    expect(repo.pulls).toMatchObject([{ state: 'open', autoMerge: false }]);
    expect(await cluster.api.handOff(agent.id, true)).toMatchObject({
      handoff: { merge: { outcome: 'merged' } },
    });
  });

  test('by a resume, so that nothing the agent pushes lands on its old word', async () => {
    const { repo, agent, finish } = await ready({ github: PROTECTED });
    await finish();
    await cluster.api.resume(agent.id);
    await eventually(async () => expect((await agent.show()).handoff.merge).toEqual(CALLED_OFF));
    const more = commitFiles(agent.workspace, { 'more.txt': 'More' });
    agent.git('push', repo.path, 'HEAD');
    repo.setChecks(more, checks('success'));
    expect(repo.pulls).toMatchObject([{ state: 'open' }]);
  });

  test('also while the worker is looking at its checks', async () => {
    const { repo, agent, head, finish, merges } = await ready();
    await finish();
    const { reached, release } = repo.hold('status');
    repo.setChecks(head, checks('success'));
    await reached;
    await cluster.api.arm(agent.id, { push: false, pr: false });
    release();
    await merges('withheld');
    expect(repo.pulls).toMatchObject([{ state: 'open' }]);
  });
});

/** Pushes a commit to the pull request, as someone other than Muster. */
function pushByHand(repo) {
  git(repo.checkout, 'pull', repo.path, 'muster-the-work');
  const commit = commitFiles(repo.checkout, { 'late.txt': 'Late' });
  git(repo.checkout, 'push', repo.path, 'HEAD:muster-the-work');
  return commit;
}

describe('the CI watch', () => {
  test('turns auto-merge off when someone rewinds the branch', async () => {
    const { repo, head, finish, merges } = await ready({ github: PROTECTED });
    expect(await finish()).toEqual({ outcome: 'auto-armed' });
    git(repo.path, 'update-ref', 'refs/heads/muster-the-work', `${head}~1`);
    await merges('withheld');
    expect(repo.pulls).toMatchObject([{ state: 'open', autoMerge: false }]);
  });

  test.each([
    ['watched', {}],
    ['auto-armed', PROTECTED],
  ])("withholds a merge that is %s once the head is someone else's commit", async (outcome, github) => {
    const { repo, agent, finish, merges } = await ready({ github });
    expect(await finish()).toEqual({ outcome });
    const foreign = pushByHand(repo);
    await merges('withheld');
    repo.setChecks(foreign, checks('success'));
    expect(repo.pulls).toMatchObject([{ state: 'open', autoMerge: false }]);
    expect(await agent.show()).toMatchObject({
      need: 'handoff',
      handoff: { merge: { reason: 'foreign-commit' } },
    });

    repo.pulls[0].state = 'merged';
    await merges('merged');
    expect((await agent.show()).need).toBeNull();
  });

  test('merges once checks pass, also across a restart of the coordinator', async () => {
    const { repo, head, finish, merges } = await ready({ github: { autoMerge: true } });
    repo.setChecks(head, checks('pending'));
    expect(await finish()).toEqual({ outcome: 'watched' });
    await cluster.coordinator.kill();
    repo.setChecks(head, checks('success'));
    await cluster.coordinator.start();
    await merges('merged');
    expect(repo.calls).not.toContain('arm');
  });

  test('does not merge a commit that arrives after the checks were read', async () => {
    const { repo, head, finish, logs } = await ready();
    await finish();
    repo.setChecks(head, checks('success'));
    const { reached, release } = repo.hold('status');
    await reached;
    const sneaked = pushByHand(repo);
    repo.setChecks(sneaked, checks('success'));
    release();
    await logs(`is now at ${sneaked.slice(0, 7)}, which Muster did not push`);
    expect(repo.pulls).toMatchObject([{ state: 'open', head: sneaked }]);
  });

  test.each([
    ['', 'open'],
    ['ci: false\n', 'merged'],
  ])('with no checks at all and the settings %j, leaves an old pull request %s', async (settings, state) => {
    const { repo, finish, merges, logs } = await ready({ files: { 'muster.yaml': settings } });
    expect(await finish()).toEqual({ outcome: 'watched' });
    repo.pulls[0].createdAt -= 180_000;
    await (state === 'merged' ? merges('merged') : logs('No check has reported'));
    expect(repo.pulls[0].state).toBe(state);
  });

  test('takes unreadable checks as pending, and lets go of a closed pull request', async () => {
    const { repo, finish, logs } = await ready({
      files: { 'muster.yaml': 'ci: false\n' },
      github: { canReadChecks: false },
    });
    await finish();
    repo.pulls[0].createdAt -= 180_000;
    const looks = () => repo.calls.filter((call) => call === 'status').length;
    const before = looks();
    await eventually(() => expect(looks()).toBeGreaterThan(before));
    repo.pulls[0].state = 'closed';
    await logs('#1 was closed without a merge');
    expect(repo.calls).not.toContain('merge');
  });

  test('follows a pull request through a merge queue', async () => {
    const { repo, head, finish, merges } = await ready({ github: { ...PROTECTED, mergeQueue: true } });
    repo.setChecks(head, checks('success'));
    expect(await finish()).toEqual({ outcome: 'auto-armed' });
    repo.runQueue();
    await merges('merged');
  });

  test('adds a pull request to the merge queue itself where auto-merge is not allowed', async () => {
    const { repo, head, finish, merges, logs } = await ready({
      github: { ...PROTECTED, autoMerge: false, mergeQueue: true },
    });
    expect(await finish()).toEqual({ outcome: 'watched' });
    repo.setChecks(head, checks('success'));
    await logs('#1 is in the merge queue');
    repo.runQueue();
    await merges('merged');
  });

  test('only reports red checks, unless it is asked to send them back', async () => {
    const { repo, agent, head, finish, logs } = await ready();
    repo.setChecks(head, checks('failure'));
    await finish();
    await logs('of #1: test.');
    expect([(await agent.show()).status, agent.prompts().length]).toEqual(['ended', 1]);
  });

  test('sends red checks back twice at most, and once for each commit', async () => {
    // The scripted agent does what a check's name says, and the project's check stands in for its edit.
    const files = { 'muster.yaml': 'fixCi: true\ncheck: date +%s%N > fix.txt\n' };
    const { repo, agent, finish, logs } = await ready({ files });
    await finish();
    const red = new Set();
    for (let tries = 0; tries < 3; tries++) {
      await eventually(() => expect(red).not.toContain(tip(repo.path, 'muster-the-work')));
      red.add(tip(repo.path, 'muster-the-work'));
      repo.setChecks(tip(repo.path, 'muster-the-work'), checks('failure', signals(READY)));
    }
    await logs('The agent has had its 2 tries');
    expect(agent.prompts().slice(1)).toEqual(
      Array(2).fill(expect.stringContaining('https://ci.localhost/1')),
    );
    expect(repo.pulls).toMatchObject([{ state: 'open' }]);
  });
});

test('a pull request that is closed is no longer shown as about to merge', async () => {
  const { repo, agent, finish, logs } = await ready();
  await finish();
  repo.pulls[0].state = 'closed';
  await logs('#1 was closed without a merge');
  expect((await agent.show()).handoff.merge).toBeUndefined();
});

test('removing a machine ends the watch and the handoff of its ended sessions', async () => {
  await forge.addWorker('doomed');
  const [watched, handed] = [
    await ready({ request: { machine: 'doomed' } }),
    await ready({ request: { machine: 'doomed' }, blocks: [] }),
  ];
  await Promise.all([watched.finish(), handed.finish()]);
  const { reached, release } = handed.repo.hold('list');
  const merging = cluster.muster(['merge', '-s', handed.agent.id]);
  await reached;
  await cluster.api.removeMachine('doomed');
  release();
  expect(await handed.agent.show()).toMatchObject({ activity: null, handoff: { outcome: 'failed' } });
  expect((await watched.agent.show()).handoff.merge).toMatchObject({ outcome: 'failed' });
  expect(await merging).toMatchObject({ code: 1, stderr: expect.stringContaining('removed its machine') });
});

test('all of these timelines replay to their stored meta', async () => {
  const [stored, replayed] = await storedAndReplayed(cluster);
  expect(stored).toEqual(replayed);
});
