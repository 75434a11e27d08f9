import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Repo } from '#protocol';
import { HostError } from '../../apps/worker/src/hosts/code-host.js';
import { GitHub } from '../../apps/worker/src/hosts/github.js';
import { git, tip } from '../support/github/git.js';
import { GitHubStandIn } from '../support/github/index.js';

const dir = mkdtempSync(join(tmpdir(), 'muster-github-'));
const NEW_PR = { branch: 'topic', base: 'main', title: 'Add a', body: 'Because.', draft: false };
const PROTECTED = { autoMerge: true, requiredChecks: ['test'] };
const PASSING = [{ name: 'test', state: 'success' }];
let github: GitHubStandIn;

beforeAll(async () => {
  github = await GitHubStandIn.start(dir);
});

afterAll(async () => {
  await github.stop();
  rmSync(dir, { recursive: true, force: true });
});

const hostAt = (url: string, env = {}, cwd = dir) =>
  new GitHub(url, { cwd, env: { HOME: dir, ...github.env, ...env } });

/** A repository whose `topic` is one commit ahead of main. */
function project(settings = {}) {
  const repo = github.addRepo(`app${github.repos.size}`, settings);
  const clone = mkdtempSync(join(dir, 'clone-'));
  git(clone, 'init');
  const push = (branch: string, file: string, text = file) => {
    writeFileSync(join(clone, file), text);
    git(clone, 'add', '.');
    git(clone, 'commit', '-m', file);
    git(clone, 'push', repo.path, `HEAD:refs/heads/${branch}`);
    return git(clone, 'rev-parse', 'HEAD');
  };
  const base = push('main', 'readme');
  return { repo, clone, push, base, head: push('topic', 'a'), host: hostAt(repo.url) };
}

function withPull(settings = {}, fields = {}) {
  const made = project(settings);
  return { ...made, pull: made.repo.addPull({ branch: 'topic', ...fields }) };
}

/** How a call fails, as `refused: …` or `passing: …`. */
async function failure(call: Promise<unknown>) {
  const error = await call.catch((thrown: unknown) => thrown);
  if (!(error instanceof HostError)) throw new Error(`expected a HostError, got ${JSON.stringify(error)}`);
  return `${error.isPassing ? 'passing' : 'refused'}: ${error.message}`;
}

describe('opening and listing', () => {
  test('a draft opens, follows its branch, and is made ready once', async () => {
    const { repo, host, push } = project();
    expect(await host.pullRequestsFrom('topic')).toEqual([]);
    const opened = await host.open({ ...NEW_PR, draft: true });
    expect(opened).toEqual({ number: 1, url: expect.stringMatching(/\/pull\/1$/) });
    const head = push('topic', 'b');
    expect(await host.pullRequestsFrom('topic')).toEqual([
      { ...opened, state: 'open', isDraft: true, head, autoMerge: false },
    ]);
    await host.markReady(1);
    await host.markReady(1);
    expect(repo.pulls[0].isDraft).toBe(false);
    expect(repo.calls).toEqual(['list', 'open', 'list', 'ready']);
  });

  test('a closed pull request keeps its head, and more than a page of forks hides nothing', async () => {
    const { repo, host, pull, head, push } = withPull();
    pull.state = 'closed';
    const newer = push('topic', 'b');
    for (let i = 0; i < 120; i++) repo.addPull({ branch: 'topic', isFork: true, head });
    await host.open(NEW_PR);
    expect(await host.pullRequestsFrom('topic')).toMatchObject([
      { number: 122, state: 'open', head: newer },
      { number: 1, state: 'closed', head },
    ]);
  });

  test('a second open gives the first pull request', async () => {
    const { repo, host, pull } = withPull();
    expect(await host.open(NEW_PR)).toEqual({ number: 1, url: pull.url });
    expect(repo.pulls).toHaveLength(1);
  });

  test('a repository without drafts gets an ordinary pull request', async () => {
    const { repo, host } = project({ drafts: false });
    await host.open({ ...NEW_PR, draft: true });
    expect(repo.pulls).toMatchObject([{ isDraft: false }]);
  });

  test("a refusal carries GitHub's reason", async () => {
    const { host } = project();
    expect(await failure(host.open({ ...NEW_PR, branch: 'main' }))).toMatch(/^refused.*No commits between/);
    expect(await failure(host.status(7))).toMatch(/^refused.*number of 7/);
  });

  test.each(['-R', '@readme', '123', 'true', '{owner}', '$(touch${IFS}ran)', `a"b'c#d%2F&é/x`])(
    'the text %s stays text',
    async (text) => {
      const { repo, host, push } = project();
      push(text, 'b');
      const pr = { branch: text, title: `${text} "two" words`, body: `${text}\r\n\r\n\`touch ran\`\\` };
      await host.open({ ...NEW_PR, ...pr });
      expect(repo.pulls).toMatchObject([pr]);
      expect(await host.pullRequestsFrom(text)).toHaveLength(1);
      expect(await host.requiresChecks(text)).toBe(false);
      expect(existsSync(join(dir, 'ran'))).toBe(false);
    },
  );

  test('text at the limit arrives whole, and longer text is cut to fit', async () => {
    const { repo, host } = project();
    const body = '🙂'.repeat(65_536);
    await host.open({ ...NEW_PR, body });
    repo.pulls[0].state = 'closed';
    await host.open({ ...NEW_PR, title: 't'.repeat(300), body: `${body}x` });
    expect(repo.pulls).toMatchObject([{ body }, { title: `${'t'.repeat(255)}…`, body: `${body.slice(2)}…` }]);
  });
});

describe('checks', () => {
  const run = (state: string, more = {}) => ({ name: 'test', state, ...more });

  test.each<[string, string, object[], object?]>([
    ['no checks', 'none', []],
    [
      'passed, neutral and skipped',
      'green',
      ['success', 'neutral', 'skipped'].map((s) => run(s, { name: s })),
    ],
    ['a running check', 'pending', [run('success'), run('pending', { name: 'lint' })]],
    ['a pending commit status', 'pending', [run('success'), run('pending', { isStatus: true })]],
    ['an unknown conclusion', 'pending', [run('novel')]],
    ['a workflow between two jobs', 'pending', [run('success', { isWorkflowRunning: true })]],
    ['a required check that has not started', 'pending', [run('success', { name: 'lint' })], PROTECTED],
    ['checks that the login may not read', 'pending', [], { canReadChecks: false }],
    ['a cancelled run that was replaced', 'green', [run('cancelled'), run('success')]],
    [
      "another workflow's job of the same name",
      'red',
      [run('failure', { workflow: 'docs' }), run('success')],
    ],
    ['a failure beside a running check', 'red', [run('timed_out'), run('pending', { name: 'lint' })]],
    ['a commit status in error', 'red', [run('error', { isStatus: true })]],
  ])('%s: %s', async (...[, checks, list, settings]) => {
    const { repo, host, head, pull } = withPull(settings);
    repo.setChecks(head, list);
    expect(await host.status(1)).toMatchObject({ checks, head, createdAt: pull.createdAt });
  });

  const many = Array.from({ length: 230 }, (_, i) => run('success', { name: `job ${i}` }));

  test('a failure on the third page is found', async () => {
    const { repo, host, head } = withPull();
    repo.setChecks(head, [...many, run('failure', { url: 'https://ci.localhost/1' })]);
    expect(await host.status(1)).toMatchObject({
      checks: 'red',
      failing: [{ name: 'test', url: 'https://ci.localhost/1' }],
    });
  });

  test("a push between two pages does not lend the new head the old one's checks", async () => {
    const { repo, host, head, push } = withPull();
    repo.setChecks(head, many);
    const held = repo.hold('status');
    const status = host.status(1);
    await held.reached;
    const newer = push('topic', 'b');
    held.release();
    expect(await status).toMatchObject({ head: newer, checks: 'pending' });
  });

  test.each([
    [{}, false],
    [PROTECTED, true],
    [{ ...PROTECTED, isAdmin: true }, true],
    [{ ...PROTECTED, rulesets: true }, true],
    [{ ...PROTECTED, isOldServer: true }, true],
    [{ rulesets: true }, false],
  ])('with %j, main requires checks: %s', async (settings, expected) => {
    expect(await project(settings).host.requiresChecks('main')).toBe(expected);
  });
});

describe('auto-merge', () => {
  test('it lands the pull request once the required checks pass', async () => {
    const { repo, host, head, pull } = withPull(PROTECTED);
    expect(await host.armAutoMerge(1, head)).toBe(true);
    expect(await host.status(1)).toMatchObject({ state: 'open', autoMerge: true });
    repo.setChecks(head, PASSING);
    expect(await host.status(1)).toMatchObject({ state: 'merged', autoMerge: false, head });
    expect(tip(repo.path, 'main')).toBe(pull.mergedSha);
  });

  test.each([
    ['the setting is off', { ...PROTECTED, autoMerge: false }, []],
    ['nothing is left to wait for', PROTECTED, PASSING],
  ])('it is unavailable, and nothing merges, when %s', async (_, settings, checks) => {
    const { repo, host, head, pull } = withPull(settings);
    repo.setChecks(head, checks);
    expect(await host.armAutoMerge(1, head)).toBe(false);
    expect(pull).toMatchObject({ state: 'open', autoMerge: false });
  });

  test('a moved head, an outage or a missing permission is not taken for unavailable', async () => {
    const { repo, host, head, base } = withPull(PROTECTED);
    expect(await failure(host.armAutoMerge(1, base))).toMatch(/^refused.*no longer at/);
    repo.fail('arm', { status: 502 });
    expect(await failure(host.armAutoMerge(1, head))).toMatch(/^passing/);
    repo.fail('arm', { status: 200, type: 'FORBIDDEN', message: 'Resource not accessible' });
    expect(await failure(host.armAutoMerge(1, head))).toMatch(/^refused.*not accessible/);
  });

  test('a disarmed pull request does not land, and disarming twice is harmless', async () => {
    const { repo, host, head, pull } = withPull(PROTECTED, { autoMerge: true });
    await host.disarmAutoMerge(1);
    await host.disarmAutoMerge(1);
    repo.setChecks(head, PASSING);
    expect(pull.state).toBe('open');
    expect(repo.calls).toEqual(['disarm']);
  });

  test('a disarm that GitHub keeps refusing fails', async () => {
    const { repo, host } = withPull(PROTECTED, { autoMerge: true });
    repo.fail('disarm', { status: 200, message: 'Not now', times: Infinity });
    expect(await failure(host.disarmAutoMerge(1))).toMatch(/^refused.*Not now/);
  });
});

describe('merging', () => {
  test('it squashes onto the base, and a repeat changes nothing', async () => {
    const { repo, host, push, base } = withPull();
    const head = push('topic', 'b');
    expect(await host.merge(1, head)).toBe('merged');
    expect(await host.merge(1, head)).toBe('merged');
    expect(git(repo.path, 'rev-parse', 'main^@')).toBe(base);
    expect(git(repo.path, 'ls-tree', '--name-only', 'main')).toBe('a\nb\nreadme');
  });

  test.each([
    ['a draft', {}, { isDraft: true }, /^refused.*draft/],
    ['a closed pull request', {}, { state: 'closed' }, /^refused.*closed/],
    ["what only an admin's bypass would allow", { ...PROTECTED, isAdmin: true }, {}, /^refused.*rules/],
    ['what GitHub has not assessed yet', {}, { mergeState: 'UNKNOWN' }, /^passing/],
  ])('it does not merge %s', async (_, settings, fields, reason) => {
    const { repo, host, head, base } = withPull(settings, fields);
    expect(await failure(host.merge(1, head))).toMatch(reason);
    expect(tip(repo.path, 'main')).toBe(base);
  });

  test('it merges neither a newer head nor a conflict', async () => {
    const { host, head, base, push, clone, pull } = withPull();
    const newer = push('topic', 'b');
    expect(await failure(host.merge(1, head))).toMatch(/^refused.*no longer at/);
    git(clone, 'reset', '--hard', base);
    push('main', 'a', 'other');
    expect(await failure(host.merge(1, newer))).toMatch(/^refused.*not mergeable/);
    expect(pull.state).toBe('open');
  });

  test('a merge queue takes it, and disarming takes it out again', async () => {
    const { repo, host, head, pull } = withPull({ mergeQueue: true });
    expect(await host.merge(1, head)).toBe('queued');
    expect(await host.status(1)).toMatchObject({ state: 'open', autoMerge: true });
    await host.disarmAutoMerge(1);
    repo.runQueue();
    expect(pull.state).toBe('open');
    await host.merge(1, head);
    repo.runQueue();
    expect(pull.state).toBe('merged');
  });
});

describe('reaching GitHub', () => {
  test.each([
    ['passing', { status: 503, body: '<html>' }],
    ['passing', { status: 429 }],
    ['passing', { status: 403, message: 'You have exceeded a secondary rate limit.' }],
    ['passing', { status: 403, headers: { 'retry-after': '60' } }],
    ['passing', { status: 200, type: 'RATE_LIMITED' }],
    ['passing', { status: 200, body: '{"data":' }],
    ['passing', { status: 0 }],
    ['refused', { status: 403, message: 'Resource protected by organization SAML enforcement.' }],
    ['refused', { status: 401 }],
  ])('a listing fails as %s on %j', async (kind, fault) => {
    const repo = github.addRepo(`app${github.repos.size}`);
    repo.fail('list', fault);
    expect(await failure(hostAt(repo.url).pullRequestsFrom('topic'))).toMatch(new RegExp(`^${kind}`));
  });

  test('a project accepts the URL, and git reaches the repository by it', () => {
    const { repo, head } = project();
    const args = ['ls-remote', Repo.parse(repo.url), 'topic'];
    expect(execFileSync('git', args, { env: github.env, encoding: 'utf8' })).toContain(head);
  });

  test("neither a removed directory nor the user's display settings matter", async () => {
    const env = { GH_FORCE_TTY: '80', CLICOLOR_FORCE: '1', GH_DEBUG: 'api', PAGER: 'false' };
    const host = hostAt(withPull().repo.url, env, join(dir, 'gone'));
    expect(await host.pullRequestsFrom('topic')).toHaveLength(1);
  });

  test('GH_REPO names the repository of a local remote, and redirects no other', async () => {
    const [{ repo }, other] = [withPull(), project()];
    expect(await hostAt(repo.path, { GH_REPO: repo.id }).pullRequestsFrom('topic')).toHaveLength(1);
    expect(await hostAt(other.repo.url, { GH_REPO: repo.id }).pullRequestsFrom('topic')).toEqual([]);
    expect(await failure(hostAt(repo.path).status(1))).toMatch(/^refused.*not a GitHub repository/);
  });

  test('an ssh alias leads to the host behind it', async () => {
    // ssh reads the account's own configuration whatever HOME is, so a script answers for it.
    const bin = join(dir, 'bin');
    mkdirSync(bin);
    const script = '#!/bin/sh\n[ "$*" = "-G work" ] && echo hostname github.localhost\n';
    writeFileSync(join(bin, 'ssh'), script, { mode: 0o755 });
    const host = hostAt(`git@work:${withPull().repo.id}.git`, { PATH: bin + delimiter + process.env.PATH });
    expect(await host.pullRequestsFrom('topic')).toHaveLength(1);
  });

  test('an Enterprise host gets no request until gh has a login for it', async () => {
    const host = hostAt(`https://ghe.localhost/${withPull().repo.id}`);
    const before = github.requests.length;
    expect(await failure(host.status(1))).toMatch(/^refused.*gh auth login --hostname ghe.localhost/);
    const login = 'ghe.localhost:\n  user: someone\n  oauth_token: stand-in-token\n';
    writeFileSync(join(github.env.GH_CONFIG_DIR, 'hosts.yml'), login);
    await host.status(1).finally(() => rmSync(join(github.env.GH_CONFIG_DIR, 'hosts.yml')));
    expect(github.requests.slice(before)).toEqual(['ghe.localhost/api/graphql']);
  });

  test('a missing gh, a missing login and a missing repository each say so', async () => {
    const { url } = project().repo;
    const loggedOut = { GH_TOKEN: '', GH_ENTERPRISE_TOKEN: '' };
    expect(await failure(hostAt(url, { PATH: dir }).status(1))).toMatch(/^refused.*need `gh`/);
    expect(await failure(hostAt(url, loggedOut).status(1))).toMatch(/^refused.*gh auth login/);
    expect(await failure(hostAt(url.replace('acme', 'nobody')).status(1))).toMatch(/^refused.*nobody\/app/);
  });

  test("a remote's password stays out of the message", async () => {
    expect(await failure(hostAt('https://me:secret@git.localhost/a/b/c').status(1))).not.toContain('secret');
  });
});
