import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { useForge, writeFiles } from '../support/forge.js';

const forge = useForge();
const { cluster } = forge;

const WORDS = 'Привет 日本語 שלום مرحبا e\u0301';

/** The same file, as other editors save it. */
const SAVED = [
  ['on Windows', (text) => `\uFEFF\r\n${text.replaceAll('\n', '  \r\n')}\r\n\r\n`],
  ['with bare CR', (text) => text.replaceAll('\n', '\r')],
];

const NOT_UTF8 = [
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16 with no BOM', (text) => Buffer.from(text, 'utf16le')],
  ['Latin-1', (text) => Buffer.from(text.replace('cafe', 'café'), 'latin1')],
];

const planOf = (name, args = { that: { text: { contains: name } } }) =>
  JSON.stringify({ name, steps: [{ tool: 'browser.assert', args }] }, null, 2);
const screen = readFileSync(
  new URL('../../libs/tools/src/claude/screens/approval-80x24.ansi', import.meta.url),
  'utf8',
);

const inWorktree = (files, ...args) =>
  cluster.muster(['run', '--tool', 'coder', '--dir', forge.project(files).checkout, '--worktree', ...args]);
const withFile = (name, content, args) => {
  writeFiles(cluster.workDir, { [name]: content });
  return cluster.muster(args);
};
const explain = (content) => withFile('screen.txt', content, ['explain', '--tool', 'claude', 'screen.txt']);
const withProfile = (content) => {
  writeFiles(cluster.folder('main'), { 'tools/mine.yaml': content });
  return cluster.muster(['start', '--tool', 'mine', '--json']);
};
const refusal = (words) => ({ code: 1, stdout: '', stderr: expect.stringMatching(words) });

test('a prompt from Windows reaches the agent as it was written', async () => {
  const agent = await cluster.demo();
  const input = `\uFEFF\r\n${WORDS}\r\n\r\n  two  \r\n\r\n`;
  await cluster.muster.json(['send', '-', '-s', agent.id, '--wait'], { input });
  expect(agent.prompts()).toEqual([`${WORDS}\n\n  two`]);
});

describe.each(SAVED)('saved %s', (name, save) => {
  test('settings and a queue read the same', async () => {
    const id = `saved-${name.length}`;
    const files = {
      'muster.yaml': save(`# Ours\nsetup: echo ${WORDS} > made.txt\n`),
      'TODO_AGENTS.md': save(`# Queue\n- [x] Done\n- [ ] [[say:${WORDS}]]\n`),
    };
    expect(await inWorktree(files, '--queue', '--unattended', '--name', id)).toMatchObject({
      code: 0,
      stdout: `${WORDS}\n`,
    });
    const { workspace } = await cluster.api.session(id);
    expect(['made.txt', 'TODO_AGENTS.md'].map((file) => readFileSync(join(workspace, file), 'utf8'))).toEqual(
      [`${WORDS}\n`, files['TODO_AGENTS.md'].replace('[ ]', '[x]')],
    );
  });

  test('a profile reads the same', async () => {
    const { stdout } = await withProfile(save(`# Mine\nextends: demo\nargs:\n  - --model\n  - ${WORDS}\n`));
    const events = await cluster.handle(JSON.parse(stdout)).events();
    expect(events.find(({ kind }) => kind === 'session').model).toBe(WORDS);
  });

  test('a plan reads the same', async () => {
    const args = ['plans', 'add', `plan-${name.length}`, 'plan.json', '--json'];
    const { stdout } = await withFile('plan.json', save(planOf(WORDS)), args);
    expect(JSON.parse(stdout).plan).toEqual(JSON.parse(planOf(WORDS)));
  });

  test('a screen reads the same', async () => {
    const plain = await explain(screen);
    expect(plain.stdout).toContain('Do you want to proceed?');
    expect(await explain(save(screen))).toEqual(plain);
  });
});

describe.each(NOT_UTF8)('a file in %s is refused by its name', (encoding, encode) => {
  const gate = 'serve: exit\nplans: [gate.json]\n';
  test.each([
    ['stdin', () => cluster.muster(['run', '-', '--tool', 'demo'], { input: encode('cafe') })],
    ['screen.txt', () => explain(encode('cafe'))],
    ['mine.yaml', () => withProfile(encode('# cafe\nextends: demo\n'))],
    ['plan.json', () => withFile('plan.json', encode(planOf('cafe')), ['plans', 'add', 'a', 'plan.json'])],
    ['muster.yaml', () => inWorktree({ 'muster.yaml': encode('deny: [cafe]\n') }, 'hello')],
    ['gate.json', () => inWorktree({ 'muster.yaml': gate, 'gate.json': encode(planOf('cafe')) }, 'hello')],
  ])('%s', async (name, run) => {
    expect(await run()).toEqual(refusal(`${name}: .*save it as UTF-8`));
  });

  test('TODO_AGENTS.md', async () => {
    const name = `queue-${encoding.length}`;
    await inWorktree({ 'TODO_AGENTS.md': encode('- cafe\n') }, '--queue', '--unattended', '--name', name);
    const events = await cluster.handle(await cluster.api.session(name)).events();
    expect(JSON.stringify(events)).toMatch(/No further entry of TODO_AGENTS\.md is taken: [^"]*UTF-8/);
  });
});

describe('a misspelt field names the file, the line and the nearest', () => {
  const plan = planOf('a', { that: { settled: {} }, timeout: 1 });
  const inPlan = 'json:10: steps.0.args.timeout: is not a field; the nearest is timeoutMs\\.';
  test.each([
    [
      'in settings',
      () => inWorktree({ 'muster.yaml': '\ndney: [rm]\n' }, 'hello'),
      'muster.yaml:2: dney: is not a field; the nearest is deny\\.',
    ],
    [
      'in a profile',
      () => withProfile('extends: demo\nstartup: 1\n'),
      'mine.yaml:2: startup: is not a field; the nearest is startupMs\\.',
    ],
    ['in a plan to drive', () => withFile('a.json', plan, ['drive', '--plan', 'a.json']), `a.${inPlan}`],
    ['in a plan to save', () => withFile('b.json', plan, ['plans', 'add', 'b', 'b.json']), `b.${inPlan}`],
    [
      'in a plan that gates',
      () =>
        inWorktree({ 'muster.yaml': 'serve: exit\nplans: [./план/c.json]\n', 'план/c.json': plan }, 'hello'),
      `план/c.${inPlan}`,
    ],
  ])('%s', async (_name, run, words) => {
    expect(await run()).toEqual(refusal(words));
  });
});

test('a path that is no file says so', async () => {
  expect(await cluster.muster(['plans', 'add', 'a', 'nope.json'])).toEqual(
    refusal('nope.json: does not exist'),
  );
  expect(await cluster.muster(['explain', '--tool', 'claude', '.'])).toEqual(refusal('is a folder'));
});
