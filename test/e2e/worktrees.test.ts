import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { MAIN } from '../support/cli.js';
import { eventually } from '../support/eventually.js';
import { commitFiles, useForge, writeFiles } from '../support/forge.js';
import { git } from '../support/github/git.js';
import { storedAndReplayed } from '../support/replay.js';

const forge = useForge();
const { cluster } = forge;

const read = (...path) => readFileSync(join(...path), 'utf8');

test("a worktree of a checkout starts from its commit, in the same subfolder, and leaves the person's files alone", async () => {
  const repo = forge.project({ 'web/index.html': 'committed' });
  writeFiles(repo.checkout, { 'web/index.html': 'being edited' });
  const { id } = await cluster.muster.json(['start', '--tool', 'coder', '--pr'], {
    cwd: join(repo.checkout, 'web'),
  });
  const { workspace, branch } = await cluster.api.session(id, { wait: 30 });
  expect([read(workspace, 'index.html'), branch]).toEqual(['committed', `muster-${id}`]);
  writeFiles(workspace, { 'new.css': 'new' });
  expect((await cluster.api.end(id, 'finish')).pr.number).toBe(1);
  expect(git(repo.checkout, 'status', '--short', '--branch')).toBe('## main\n M web/index.html');
});

test('each session of a repository starts from what the remote has now, also when they start together', async () => {
  const repo = forge.project();
  await forge.agent(repo);
  commitFiles(repo.checkout, { 'later.txt': 'later' });
  git(repo.checkout, 'push', repo.path, 'main');
  const agents = await Promise.all([1, 2, 3].map(() => forge.agent(repo)));
  expect(agents.map(({ workspace }) => read(workspace, 'later.txt'))).toEqual(Array(3).fill('later'));
  expect(new Set(agents.map(({ workspace }) => workspace)).size).toBe(3);
});

test('`diff` shows commits, edits and new files, and stages nothing', async () => {
  const agent = await forge.agent(forge.project());
  commitFiles(agent.workspace, { 'committed.txt': 'one\n' });
  agent.write({ 'README.md': 'Changed \x1b[2J\n', 'new é.txt': 'two\nthree\n', 'picture.png': '\0\x01' });
  expect((await cluster.muster(['diff', '--stat', '-s', agent.id])).stdout).toBe(
    '+1 -1   README.md\n+1 -0   committed.txt\n+2 -0   new é.txt\nbinary  picture.png\n',
  );
  expect((await cluster.muster(['diff', '-s', agent.id])).stdout).toContain('-An app\n+Changed \\u001b[2J\n');
  expect(agent.git('diff', '--cached', '--name-only')).toBe('');

  agent.write({ 'huge.txt': 'a line\n'.repeat(1_000_000) });
  expect(await cluster.api.diff(agent.id)).toMatchObject({ truncated: true, files: { length: 5 } });
});

describe('rm', () => {
  test('refuses to destroy an edit, an untracked file and an unpushed commit, lists all three, and --force removes', async () => {
    const agent = await forge.agent(forge.project());
    commitFiles(agent.workspace, { 'a.txt': 'a' }, 'The unpushed one');
    agent.write({ 'README.md': 'edited', 'untracked.txt': 'new' });
    const refused = await cluster.muster(['rm', '-s', agent.id]);
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/README\.md.*untracked\.txt.*The unpushed one/),
    });
    expect([(await agent.show()).status, read(agent.workspace, 'untracked.txt')]).toEqual(['idle', 'new']);

    const gitDir = agent.git('rev-parse', '--git-common-dir');
    expect(await cluster.muster.json(['rm', '--force', '-s', agent.id])).toMatchObject({
      status: 'ended',
      worktree: false,
    });
    expect([existsSync(agent.workspace), git(gitDir, 'branch')]).toEqual([false, '']);
  });

  test('removes a worktree whose work has been pushed, but not while its agent runs', async () => {
    const agent = await forge.agent(forge.project(), { handoff: 'push' });
    await expect(cluster.api.removeWorktree(agent.id)).rejects.toThrow('is running in the worktree');
    agent.write();
    await agent.finish();
    await cluster.api.removeWorktree(agent.id);
    expect(existsSync(agent.workspace)).toBe(false);
    await expect(cluster.api.diff(agent.id)).rejects.toThrow('worktree');
  });

  test('keeps a commit on a detached head', async () => {
    const agent = await forge.agent(forge.project());
    agent.git('checkout', '--detach');
    commitFiles(agent.workspace, { 'a.txt': 'a' });
    await agent.finish();
    await expect(cluster.api.removeWorktree(agent.id)).rejects.toThrow('1 unpushed commit');
  });

  test("never touches a folder that is a person's own", async () => {
    const { checkout } = forge.project();
    const { id } = await cluster.demo([], { dir: checkout });
    await expect(cluster.api.removeWorktree(id, true)).rejects.toMatchObject({
      problem: { code: 'E_NO_WORKTREE' },
    });
    expect(read(checkout, 'README.md')).toBe('An app\n');
  });
});

describe('.worktreeinclude', () => {
  async function withSecret(list = '.env\r\nnotes.txt\r\n') {
    const repo = forge.project({
      '.gitignore': '.env\nother.key\n',
      '.worktreeinclude': list,
      'muster.yaml': 'setup: wc -c < .env > seen.txt\n',
    });
    writeFiles(repo.checkout, { '.env': 'KEY=1\n', 'other.key': 'x', 'notes.txt': 'not ignored' });
    return { repo, agent: await forge.agent(repo, { dir: repo.checkout, handoff: 'push' }) };
  }

  test('copies the ignored files that it lists before the set-up, and they are never committed', async () => {
    const { repo, agent } = await withSecret();
    expect(read(agent.workspace, 'seen.txt').trim()).toBe('6');
    expect(['other.key', 'notes.txt'].filter((name) => existsSync(join(agent.workspace, name)))).toEqual([]);
    agent.write({ '.gitignore': '' });
    expect((await cluster.api.diff(agent.id)).patch).not.toContain('KEY=1');
    const { branch } = await agent.finish();
    expect(git(repo.path, 'diff', '--name-only', 'main', branch)).toBe('.gitignore\nseen.txt');
  });

  test('bars the push of one that has been given another name', async () => {
    const { repo, agent } = await withSecret();
    renameSync(join(agent.workspace, '.env'), join(agent.workspace, 'env.bak'));
    expect((await agent.finish()).handoff).toMatchObject({
      outcome: 'failed',
      error: expect.stringContaining('env.bak'),
    });
    expect(git(repo.path, 'branch', '--format=%(refname:short)')).toBe('main');
  });

  async function withKeys() {
    const [key, known] = ['a1'.repeat(16), 'b2'.repeat(16)];
    const env = `APP=${known}\nMODEL=some-model-4-5-20250929\nTOKEN=${key}\n`;
    const repo = forge.project({ '.gitignore': '.env\n', '.worktreeinclude': '.env\n', 'app.txt': known });
    writeFiles(repo.checkout, { '.env': env });
    return { repo, env, key, agent: await forge.agent(repo, { dir: repo.checkout, handoff: 'push' }) };
  }

  test('bars the push of an edited copy that still has a key, even once a later commit has removed it', async () => {
    const { repo, agent, env, key } = await withKeys();
    commitFiles(agent.workspace, { 'my env': `# Staging\n${env}` });
    agent.write({ 'my env': 'Nothing here\n' });
    const { handoff } = await agent.finish();
    expect(handoff).toMatchObject({
      outcome: 'failed',
      error: expect.stringContaining('my env, with a key from .env'),
    });
    expect(handoff.error).not.toContain(key);
    expect(git(repo.path, 'branch', '--format=%(refname:short)')).toBe('main');

    agent.git('push', repo.path, 'HEAD');
    expect((await cluster.muster.json(['handoff', '-s', agent.id])).handoff.reason).toBe('already-pushed');
  });

  test('lets an example go that has only its names, its plain values, and keys that the base has', async () => {
    const { agent, env, key } = await withKeys();
    agent.write({ '.env.example': env.replace(key, '') });
    expect((await agent.finish()).handoff).toMatchObject({ outcome: 'done', pushed: true });
  });

  test('bars the push of a commit in which the agent has put one', async () => {
    const { repo, agent } = await withSecret('\uFEFF.env');
    agent.git('add', '--force', '.env');
    agent.git('commit', '-m', 'Oops');
    expect((await agent.finish()).handoff).toMatchObject({
      outcome: 'failed',
      error: expect.stringContaining('.env'),
    });
    expect(git(repo.path, 'branch', '--format=%(refname:short)')).toBe('main');
  });
});

describe('a start that cannot get its worktree says why, and leaves none', () => {
  const worktrees = () =>
    readdirSync(cluster.folder('main', 'worker', 'worktrees'), { recursive: true }).filter((path) =>
      path.endsWith('/.git'),
    );
  const run = (...args) => cluster.muster(['run', 'hello', '--tool', 'coder', ...args]);

  test.each([
    ['setup: echo "no such package"; exit 3\n', 'no such package'],
    ['# Ours\nchek: npm test\n', 'muster.yaml:2: chek: is not a field'],
    ['handoff: always\n', 'muster.yaml:1: handoff:'],
  ])('with the settings %j', async (settings, words) => {
    const repo = forge.project({ 'muster.yaml': settings });
    const before = worktrees();
    expect(await run('--dir', repo.checkout, '--worktree')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(words),
    });
    expect([worktrees(), git(repo.checkout, 'branch')]).toEqual([before, '* main']);
  });

  test('outside a repository', async () => {
    expect(await run('--pr')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not in a git checkout'),
    });
  });

  test("when the remote cannot be reached, which is the project's error until that is fixed", async () => {
    const repo = forge.project();
    await cluster.api.setProject({ name: 'away', repo: repo.url, tool: 'coder' });
    const errors = async () => (await cluster.api.projects())[0].errors.map(({ kind }) => kind);
    renameSync(repo.path, `${repo.path}.away`);
    expect(await run('--project', 'away')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('cannot check out'),
    });
    await eventually(async () => expect(await errors()).toEqual(['remote-unreachable']));
    renameSync(`${repo.path}.away`, repo.path);
    await eventually(async () => expect(await errors()).toEqual([]), 40_000);

    await cluster.api.setProject({ name: 'away', repo: repo.url, tool: 'antigravity' });
    expect((await cluster.muster(['projects'])).stdout).toContain('has antigravity installed');
  });

  test('when it is stopped during a clone that has stalled', async () => {
    const silent = createServer().listen(0, '127.0.0.1');
    await once(silent, 'listening');
    silent.unref().on('connection', (each) => cluster.cleanUps.push(() => each.destroy()));
    const connected = once(silent, 'connection');
    const { id } = await cluster.api.start({
      tool: 'coder',
      repo: `git://127.0.0.1:${silent.address().port}/app`,
    });
    const [socket] = await connected;
    expect(await cluster.api.end(id, 'stop')).toMatchObject({ status: 'ended', outcome: 'stopped' });
    await once(socket.resume(), 'close');
  });
});

test("a worktree is locked by its agent, and by a person's program for as long as that lives", async () => {
  const agent = await forge.agent(forge.project());
  await agent.ask('begin');
  const intrude = () => cluster.api.start({ tool: 'demo', machine: 'main', dir: agent.workspace });
  await expect(intrude()).rejects.toMatchObject({ problem: { code: 'E_WORKTREE_LOCKED' } });
  await agent.finish();

  const script = `process.title = 'editor'; require('child_process').spawnSync('sh', ['-c', '"$0" "$@"; true', process.execPath, ...process.argv.slice(1)], { stdio: 'inherit' }); setInterval(() => {}, 1000)`;
  const editor = spawn(process.execPath, ['-e', script, MAIN, 'lock', '-s', agent.id], {
    env: { PATH: process.env.PATH, ...cluster.muster.env },
  });
  cluster.cleanUps.push(() => editor.kill());
  expect(String(await once(editor.stdout, 'data'))).toContain(`(${editor.pid})`);
  for (const attempt of [
    intrude,
    () => cluster.api.resume(agent.id),
    () => cluster.api.removeWorktree(agent.id),
  ])
    await expect(attempt()).rejects.toThrow(`process ${editor.pid}`);

  editor.kill();
  await once(editor, 'exit');
  expect(await cluster.api.removeWorktree(agent.id)).toMatchObject({ worktree: false });
});

describe('a preview', () => {
  const server =
    "require('http').createServer((_, out) => out.end(require('fs').readFileSync('work.txt'))).listen(process.env.PORT, '127.0.0.1')";
  const serving = (serve) =>
    forge.agent(forge.project({ 'serve.cjs': server, 'muster.yaml': `serve: ${serve}\n` }));

  test('serves a finished run once its port answers, outlives the worker, and ends with a stop', async () => {
    const agent = await serving('node serve.cjs');
    agent.write();
    const { url } = (await agent.finish()).preview;
    await forge.worker.kill();
    await forge.worker.start();
    expect(await (await fetch(url)).text()).toBe('Some work\n');
    await eventually(async () => expect((await agent.show()).offline).toBe(false));
    expect(await cluster.api.end(agent.id, 'stop')).toMatchObject({ outcome: 'done', preview: null });
    await eventually(() => expect(fetch(url)).rejects.toThrow('fetch failed'));
  });

  test('that does not start says why', async () => {
    const agent = await serving('echo "no such script"; exit 1');
    expect(await agent.finish()).toMatchObject({ outcome: 'done', preview: null });
    expect(await agent.events()).toContainEqual({
      kind: 'log',
      message: expect.stringMatching(/no preview.*no such script/),
    });
  });
});

test('`diff` takes many new files, and a repository among them that has no commit', async () => {
  const agent = await forge.agent(forge.project());
  agent.write(Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`new/${at}.txt`, 'x'])));
  agent.git('init', 'scratch');
  expect((await cluster.api.diff(agent.id)).files).toHaveLength(3000);
});

test('a cloud run pushes an anchor, and adopts the one branch that grows from it', async () => {
  const repo = forge.project();
  const agent = await forge.agent(repo, { cloud: true, handoff: 'pr' });
  const { sha } = (await agent.events()).find(({ kind }) => kind === 'cloud-anchor');
  git(repo.checkout, 'push', repo.path, 'main:refs/heads/claude/unrelated');
  git(repo.checkout, 'pull', repo.path, `muster-${agent.id}`);
  expect(git(repo.checkout, 'rev-parse', 'HEAD')).toBe(sha);
  commitFiles(repo.checkout, { 'cloud.txt': 'From afar' });
  git(repo.checkout, 'push', repo.path, 'HEAD:refs/heads/claude/one', 'HEAD:refs/heads/claude/two');
  await agent.finish();
  await eventually(async () => expect(JSON.stringify(await agent.events())).toContain('2 branches descend'));
  expect(repo.pulls).toEqual([]);

  git(repo.path, 'branch', '-D', 'claude/two');
  await eventually(async () =>
    expect(await agent.show()).toMatchObject({ branch: 'claude/one', pr: { number: 1 } }),
  );
  expect(repo.pulls).toMatchObject([{ branch: 'claude/one', isDraft: true }]);
  expect((await cluster.muster(['rm', '-s', agent.id])).stdout).toBe(
    `Removed ${agent.workspace} and its local branch.\n`,
  );
});

test('all of these timelines replay to their stored meta', async () => {
  const [stored, replayed] = await storedAndReplayed(cluster);
  expect(stored).toEqual(replayed);
});
