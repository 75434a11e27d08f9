import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { commitFiles, READY, signals, useForge, writeFiles } from '../support/forge.js';
import { git, tip } from '../support/github/git.js';
import { storedAndReplayed } from '../support/replay.js';

const forge = useForge();
const { cluster } = forge;

/** An agent that has made a change and is armed for a pull request. */
async function worked(request = {}, files = {}) {
  const repo = forge.project(files);
  const agent = await forge.agent(repo, { handoff: 'pr', ...request });
  agent.write();
  return { repo, agent };
}

function hook(gitDir, name, script) {
  writeFiles(gitDir, { [`hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(gitDir, 'hooks', name), 0o755);
}

const skipped = (reason, more = {}) => ({ handoff: { outcome: 'skipped', reason, ...more } });

test('finished work is committed, pushed under the name that the agent gave it, and opened as a draft', async () => {
  const { repo, agent } = await worked();
  await agent.signal(['set-session-name', 'Fix the Login!'], ['open-pr', 'Fix the login\nIt was broken.']);
  const { url } = (await agent.finish()).pr;

  expect(await agent.show()).toMatchObject({
    outcome: 'done',
    label: 'fix-the-login',
    branch: 'muster-fix-the-login',
    handoff: { outcome: 'done', pushed: true, number: 1, url },
  });
  expect(repo.pulls).toMatchObject([
    {
      url,
      branch: 'muster-fix-the-login',
      base: 'main',
      title: 'Fix the login',
      body: expect.stringMatching(
        /^It was broken\.\n\nStarted by `\S+` with coder, in the Muster session `\S+`\.$/,
      ),
      isDraft: true,
    },
  ]);
  expect(git(repo.path, 'diff', '--name-only', 'main', 'muster-fix-the-login')).toBe('work.txt');
  expect(git(repo.path, 'branch', '--format=%(refname:short)')).toBe('main\nmuster-fix-the-login');
  const kinds = (await agent.events()).map(({ kind }) => kind);
  expect(kinds.filter((kind) => /^(handoff|pull-request|end)/.test(kind))).toEqual([
    'handoff-armed',
    'pull-request',
    'handoff',
    'end',
  ]);
});

describe('a handoff is skipped', () => {
  test('when nothing is armed, until a person arms it', async () => {
    const { repo, agent } = await worked({ handoff: undefined });
    expect(await agent.finish()).toMatchObject(skipped('not-armed'));
    expect(await cluster.muster(['arm', 'pr', '-s', agent.id])).toMatchObject({ code: 0 });
    expect(await cluster.muster(['handoff', '-s', agent.id])).toMatchObject({
      code: 0,
      stdout: `The handoff is done: ${repo.pulls[0].url}\n`,
    });
  });

  test('when it has been disarmed, or the request overrules the project', async () => {
    const { repo, agent } = await worked({ handoff: undefined }, { 'muster.yaml': 'handoff: pr\n' });
    expect((await agent.show()).armed).toMatchObject({ push: true, pr: true, merge: false });
    await cluster.api.arm(agent.id, { push: false, pr: false });
    expect(await agent.finish()).toMatchObject(skipped('not-armed'));
    const { session } = await cluster.muster.json([
      'run',
      'hi',
      '--tool',
      'coder',
      '--repo',
      repo.url,
      '--no-push',
    ]);
    expect(session).toMatchObject(skipped('not-armed'));
  });

  test('for a run that is stopped or fails, and its edits stay', async () => {
    const { repo, agent } = await worked();
    expect(await cluster.api.end(agent.id, 'stop')).toMatchObject({
      outcome: 'stopped',
      ...skipped('run-stopped'),
    });
    expect(agent.git('status', '--porcelain')).toBe('?? work.txt');
    const failing = await forge.agent(repo, { handoff: 'pr', prompt: '[[fail:no]]', autoFinish: true });
    expect(await failing.reaches('ended')).toMatchObject({ outcome: 'failed', ...skipped('run-stopped') });
    expect(repo.calls).toEqual([]);
  });

  test('for the scripted agent', async () => {
    const { agent } = await worked({ tool: 'demo' });
    expect(await agent.finish()).toMatchObject(skipped('fake-run'));
  });

  test('when the branch is gone', async () => {
    const { agent } = await worked();
    agent.git('checkout', '--detach');
    agent.git('branch', '-D', `muster-${agent.id}`);
    expect(await agent.finish()).toMatchObject(skipped('branch-gone'));
  });

  test('when a hook refuses the commit, which `rm` tries again', async () => {
    const { agent } = await worked();
    const gitDir = agent.git('rev-parse', '--git-common-dir');
    hook(gitDir, 'pre-commit', 'echo "lint says no" >&2; exit 1');
    expect(await cluster.muster(['finish', '-s', agent.id])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('lint says no'),
    });
    expect(await agent.show()).toMatchObject(skipped('commit-failed'));
    hook(gitDir, 'pre-commit', 'exit 0');
    await expect(cluster.api.removeWorktree(agent.id)).rejects.toThrow('1 unpushed commit');
  });

  test("when the agent has moved to someone else's branch, which is left alone", async () => {
    const { agent } = await worked();
    agent.git('checkout', '-b', 'theirs');
    expect(await agent.finish()).toMatchObject(
      skipped('commit-failed', { detail: expect.stringContaining('theirs') }),
    );
    expect(agent.git('rev-list', '--count', 'theirs')).toBe('1');
  });

  test('when the agent has committed its work to another branch', async () => {
    const { repo, agent } = await worked();
    commitFiles(agent.workspace, { 'half.txt': 'The first half' });
    agent.git('checkout', '-b', 'feature');
    commitFiles(agent.workspace, { 'rest.txt': 'The rest' });
    expect(await agent.finish()).toMatchObject(
      skipped('commit-failed', { detail: expect.stringContaining('feature') }),
    );
    expect(repo.pulls).toEqual([]);
  });

  test('when there is nothing but bookkeeping', async () => {
    const agent = await forge.agent(forge.project(), { handoff: 'pr' });
    agent.write({ 'PLAN_x.agent.md': 'A plan' });
    expect(await agent.finish()).toMatchObject(skipped('no-commits'));
  });

  test('when all that is new is an empty file that the tool itself makes', async () => {
    writeFiles(forge.worker.home, {
      'tools/untidy.yaml': 'extends: demo\nfake: false\nleavings: [.tool/notes.md]\n',
    });
    const agent = await forge.agent(forge.project(), { handoff: 'pr', tool: 'untidy' });
    agent.write({ '.tool/notes.md': '' });
    expect(await agent.finish()).toMatchObject(skipped('no-commits'));
    expect((await cluster.api.removeWorktree(agent.id)).worktree).toBe(false);
  });

  test('when new work is in a repository of its own, whose files git would not push', async () => {
    const { agent } = await worked();
    agent.git('init', 'inner');
    commitFiles(join(agent.workspace, 'inner'), { 'a.txt': 'a' });
    expect(await agent.finish()).toMatchObject(
      skipped('commit-failed', { detail: expect.stringContaining('inner/') }),
    );
  });

  test('with no remote', async () => {
    const repo = forge.project();
    git(repo.checkout, 'remote', 'remove', 'origin');
    const agent = await forge.agent(repo, { dir: repo.checkout, handoff: 'push' });
    agent.write();
    expect(await agent.finish()).toMatchObject(skipped('no-remote'));
  });

  test('for an open pull request, which gets the new commits, and for one that has had them all', async () => {
    const { repo, agent } = await worked();
    await agent.ask('begin');
    await agent.finish();
    await cluster.api.resume(agent.id);
    agent.write({ 'more.txt': 'More' });
    expect(await agent.finish()).toMatchObject(skipped('already-open'));
    expect(repo.pulls).toMatchObject([{ head: agent.git('rev-parse', 'HEAD') }]);

    repo.pulls[0].state = 'closed';
    expect(await cluster.api.handOff(agent.id)).toMatchObject(
      skipped('already-landed', { detail: '#1 was closed' }),
    );
    agent.write({ 'newer.txt': 'Newer' });
    expect(await cluster.api.handOff(agent.id)).toMatchObject({
      handoff: { outcome: 'done' },
      pr: { number: 2 },
    });
  });

  test('for a pull request that landed with a commit that someone else added', async () => {
    const { repo, agent } = await worked();
    const { branch } = await agent.finish();
    git(repo.checkout, 'pull', repo.path, branch);
    commitFiles(repo.checkout, { 'suggestion.txt': 'A suggestion' });
    git(repo.checkout, 'push', repo.path, `HEAD:${branch}`);
    repo.land(repo.pulls[0]);
    git(repo.path, 'branch', '-D', branch);
    expect(await cluster.api.handOff(agent.id)).toMatchObject(skipped('already-landed'));
    expect(repo.pulls).toHaveLength(1);
    await cluster.api.removeWorktree(agent.id);
  });

  test('when it only pushes, and the remote has the commit', async () => {
    const { repo, agent } = await worked({ handoff: 'push' });
    expect((await agent.finish()).handoff).toEqual({ outcome: 'done', pushed: true });
    expect(await cluster.api.handOff(agent.id)).toMatchObject(skipped('already-pushed'));
    expect(repo.calls).toEqual([]);
  });
});

describe('a handoff fails', () => {
  test('at a push that the remote refuses, and never forces one', async () => {
    const { repo, agent } = await worked();
    const theirs = commitFiles(repo.checkout, { 'theirs.txt': 'Theirs' });
    git(repo.checkout, 'push', repo.path, `HEAD:refs/heads/muster-${agent.id}`);
    expect((await agent.finish()).handoff).toMatchObject({ outcome: 'failed', step: 'push' });
    expect([tip(repo.path, `muster-${agent.id}`), repo.pulls]).toEqual([theirs, []]);
  });

  test.each(['list', 'open'])(
    'at the pull request when GitHub fails to %s, and can be tried again',
    async (call) => {
      const { repo, agent } = await worked();
      repo.fail(call);
      expect((await agent.finish()).handoff).toMatchObject({ outcome: 'failed', step: 'pr' });
      expect(repo.pulls).toEqual([]);
      expect(await cluster.api.inbox()).toContainEqual(
        expect.objectContaining({ id: agent.id, need: 'handoff' }),
      );
      expect((await cluster.api.handOff(agent.id)).handoff).toMatchObject({ outcome: 'done', number: 1 });
      expect((await cluster.api.inbox()).map(({ id }) => id)).not.toContain(agent.id);
    },
  );
});

test.each(['worker', 'coordinator'])(
  'a %s that dies as the pull request opens leads to no second one',
  async (who) => {
    const { repo, agent } = await worked();
    const daemon = who === 'worker' ? forge.worker : cluster.coordinator;
    const { reached, release } = repo.hold('open');
    await cluster.api.end(agent.id, 'finish', { wait: 0 });
    await reached;
    await daemon.kill();
    release();
    await daemon.start();
    expect((await agent.reaches('ended')).handoff).toMatchObject({
      outcome: 'done',
      pushed: true,
      number: 1,
    });
    expect([repo.pulls.length, repo.calls.filter((call) => call === 'open').length]).toEqual([1, 1]);
    expect((await agent.events()).filter(({ kind }) => kind === 'pull-request')).toHaveLength(1);
    await eventually(async () => expect((await agent.show()).offline).toBe(false));
  },
);

test('two sessions with one name get a branch and a pull request each', async () => {
  const { repo, agent } = await worked();
  await forge.addWorker('other');
  const twin = await forge.agent(repo, { handoff: 'pr', machine: 'other' });
  twin.write({ 'twin.txt': 'Twin' });
  for (const each of [agent, twin]) await each.signal(['set-session-name', 'same']);
  for (const each of [agent, twin]) await each.finish();
  expect(repo.pulls.map(({ branch }) => branch)).toEqual(['muster-same', 'muster-same-2']);
});

test('names, titles and paths that a shell or an option parser would act on stay text', async () => {
  const odd = `-x "it's" $(touch pwned) \`touch pwned\``;
  const repo = forge.project();
  const dir = join(cluster.workDir, odd);
  git(cluster.workDir, 'clone', '--', repo.path, dir);
  git(dir, 'remote', 'set-url', 'origin', repo.url);
  const base = `b'"$(touch\${IFS}pwned)`;
  git(dir, 'checkout', '-b', base);
  git(dir, 'push', repo.path, 'HEAD');
  const agent = await forge.agent(repo, { dir, handoff: 'pr' });
  agent.write({ [odd]: 'x', [`:(glob)*/${odd}`]: 'y' });
  await agent.signal(['set-session-name', odd], ['open-pr', `--title ${odd}\n@/etc/passwd ${odd}`]);
  expect((await cluster.api.diff(agent.id)).files.map(({ path }) => path)).toEqual([odd, `:(glob)*/${odd}`]);

  const { branch } = await agent.finish();
  expect(branch).toBe('muster-x-it-s-touch-pwned-touch-pwned');
  expect(repo.pulls).toMatchObject([
    { base, title: `--title ${odd}`, body: expect.stringContaining(`@/etc/passwd ${odd}\n`) },
  ]);
  expect(git(repo.path, 'log', '-1', '--format=%s', branch)).toBe(`--title ${odd}`);
  expect([dir, agent.workspace, cluster.workDir].some((each) => existsSync(join(each, 'pwned')))).toBe(false);
});

describe("a project's check", () => {
  const settings = (check) => ({ 'muster.yaml': `check: ${JSON.stringify(check)}\ncheckRetries: 2\n` });

  test('goes back to the agent when it fails, and lets the handoff go once it passes', async () => {
    const { repo, agent } = await worked(
      {},
      settings('test -e tried || { touch tried; echo "one test is red"; exit 1; }'),
    );
    expect(await cluster.muster(['finish', '-s', agent.id])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('/pull/1'),
    });
    expect(agent.prompts()).toEqual([expect.stringContaining('one test is red')]);
    expect((await agent.events()).filter(({ kind }) => kind === 'check').map(({ ok }) => ok)).toEqual([
      false,
      true,
    ]);
    expect(repo.pulls).toHaveLength(1);
  });

  test('goes back a bounded number of times, whatever the agent does to the settings, and hides secrets', async () => {
    const { repo, agent } = await worked({ env: { KEY: 'hunter22' } }, settings('echo "bad $KEY"; false'));
    commitFiles(agent.workspace, settings('true'));
    expect(await cluster.muster(['finish', '-s', agent.id])).toMatchObject({ code: 1 });
    expect(await agent.show()).toMatchObject({ outcome: 'failed', ...skipped('check-failed') });
    expect([agent.prompts().length, repo.pulls]).toEqual([2, []]);
    expect((await cluster.muster(['events', '-s', agent.id])).stdout).toContain('| bad $KEY');
    expect(JSON.stringify(await agent.events())).not.toContain('hunter22');
  });

  test('does not hold up a stop', async () => {
    const { agent } = await worked({}, settings('touch began; sleep 600'));
    await cluster.api.end(agent.id, 'finish', { wait: 0 });
    await eventually(() => readFileSync(join(agent.workspace, 'began')));
    expect(await cluster.api.end(agent.id, 'stop')).toMatchObject({
      status: 'ended',
      ...skipped('run-stopped'),
    });
  });
});

describe('the follow-up step', () => {
  const NAMED = ['set-session-name', 'tidy'];
  const stepOf = async (agent) => (await agent.events()).find(({ kind }) => kind === 'on-before-mergeable');

  test('runs as a child in the same worktree, before the handoff', async () => {
    const { agent } = await worked({ followUp: true });
    await agent.signal(NAMED, READY);
    expect((await agent.finish()).handoff.outcome).toBe('done');
    expect(await stepOf(agent)).toMatchObject({ outcome: 'queued' });
    const child = (await cluster.api.sessions({ ended: true })).find(({ parentId }) => parentId === agent.id);
    expect(child).toMatchObject({ workspace: agent.workspace, outcome: 'done' });
    expect(agent.prompts().at(-1)).toMatch(/"tidy".*TODO_AGENTS\.md/);
  });

  test.each([
    ['not-ready-for-merge', [NAMED], 'finish', 'coder'],
    ['run-stopped', [NAMED, READY], 'stop', 'coder'],
    ['fake-run', [NAMED, READY], 'finish', 'demo'],
    ['no-session-name', [READY], 'finish', 'coder'],
  ])('is skipped as %s', async (reason, blocks, how, tool) => {
    const { agent } = await worked({ followUp: true, tool });
    await agent.signal(...blocks);
    await cluster.api.end(agent.id, how);
    expect(await stepOf(agent)).toMatchObject({ outcome: 'skipped', reason });
  });

  test.each([
    [{ outcome: 'skipped', reason: 'no-bin-path' }, 'no-such-program'],
    [{ outcome: 'incomplete' }, '"false"'],
  ])('ends as %j when the command has become %s, and the handoff goes on', async (step, command) => {
    const profile = (more) =>
      writeFiles(forge.worker.home, { 'tools/fickle.yaml': `extends: demo\nfake: false\n${more}` });
    profile('');
    const { agent } = await worked({ followUp: true, tool: 'fickle' });
    await agent.signal(NAMED, READY);
    profile(`command: ${command}`);
    expect((await agent.finish()).handoff.outcome).toBe('done');
    expect(await stepOf(agent)).toMatchObject(step);
  });
});

test('`run` goes from a prompt to a pull request, and fails when that does not open', async () => {
  const repo = forge.project({ 'muster.yaml': 'setup: echo made > made.txt\n' });
  const run = () => cluster.muster(['run', signals(READY), '--tool', 'coder', '--repo', repo.url, '--pr']);
  expect(await run()).toMatchObject({
    code: 0,
    stdout: '```ready-for-merge\n\n```\n',
    stderr: expect.stringContaining('/pull/1\n'),
  });
  repo.fail('open', { message: 'It is down' });
  expect(await run()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/failed at pr: .*It is down.*muster handoff/),
  });
});

test('all of these timelines replay to their stored meta', async () => {
  const [stored, replayed] = await storedAndReplayed(cluster);
  expect(stored).toEqual(replayed);
});
