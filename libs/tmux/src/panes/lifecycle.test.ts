import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PaneGoneError } from '../index.js';
import { isRunning, read, until, useTmux } from '../testing/fixture.js';
import { parseExit } from './exit.js';

const tmux = useTmux();

const AWKWARD = [
  '#{pid} #[x] ## #(id)',
  '$HOME',
  '~',
  ';',
  'a;',
  'a\\;',
  `"'`,
  'one\ntwo',
  'é日🙂',
  '-x',
  '}',
  '',
];

function script(directory: string, name: string, body: string): string {
  mkdirSync(join(tmux.dir, directory), { recursive: true });
  const file = join(tmux.dir, directory, name);
  writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}

test('argv, cwd and env reach the program as they are', async () => {
  const cwd = join(tmux.dir, AWKWARD.join(' '));
  mkdirSync(cwd);
  const env = Object.fromEntries(AWKWARD.map((value, index) => [`V${index}`, value]));
  const report = join(tmux.dir, 'report');
  const code = `require('fs').writeFileSync(process.argv[1],
    JSON.stringify({ argv: process.argv.slice(2), cwd: process.cwd(), env: process.env, pid: process.pid }))`;

  const pane = await tmux.spawn([process.execPath, '-e', code, '--', report, ...AWKWARD], { cwd, env });

  expect(await tmux.exitOf(pane.id)).toEqual({ code: 0, signal: null });
  expect(JSON.parse(read(report))).toMatchObject({ argv: AWKWARD, cwd, env, pid: pane.pid });
});

test.each(['with $paces; and more', 'a=b'])(
  "a one-word argv under '%s' is the pane's own process",
  async (dir) => {
    const pane = await tmux.spawn([script(dir, 'agent', 'echo "pid $$."; exec cat')]);
    await tmux.shows(pane.id, '.');
    expect((await tmux.server.snapshot(pane.id)).text.trim()).toBe(`pid ${pane.pid}.`);
  },
);

test("a pane's PATH finds its program, and its variables reach no command line and no other pane", async () => {
  script('bin', 'only-here', 'echo "has $SECRET."; read line');
  const secret = `secret-${Math.random()}`;
  const pane = await tmux.spawn(['only-here'], { env: { PATH: join(tmux.dir, 'bin'), SECRET: secret } });
  await tmux.shows(pane.id, `has ${secret}.`);
  expect(execFileSync('ps', ['-Aww', '-o', 'args'], { encoding: 'utf8' })).not.toContain(secret);
  await tmux.shows((await tmux.shell('echo "has [$SECRET]"; read line')).id, 'has []');
});

test('programs that end at once keep their exit code or signal', async () => {
  const codes = Array.from({ length: 20 }, (_, code) => code);
  const panes = await Promise.all(codes.map((code) => tmux.shell(`exit ${code}`)));
  for (const code of codes) expect(await tmux.exitOf(panes[code]!.id)).toEqual({ code, signal: null });
  expect(await tmux.exitOf((await tmux.shell('kill -9 $$')).id)).toEqual({ code: null, signal: 9 });
  expect(await tmux.exitOf((await tmux.spawn(['no-such-program'])).id)).toEqual({ code: 127, signal: null });
});

test('programs that end in the middle of their output leave the server running', async () => {
  const pid = tmux.serverPid();
  const panes = await Promise.all(Array.from({ length: 30 }, () => tmux.shell('yes | head -c 200000')));
  for (const { id } of panes) await tmux.exitOf(id);
  expect(tmux.serverPid()).toBe(pid);
});

test('on macOS, where no terminal is held open, a death is announced all the same', async () => {
  const platform = Object.getOwnPropertyDescriptor(process, 'platform')!;
  Object.defineProperty(process, 'platform', { value: 'darwin' });
  const { id, pid } = await tmux
    .spawn(['cat'])
    .finally(() => Object.defineProperty(process, 'platform', platform));
  await tmux.announces(`output ${id}`, () => tmux.server.sendKey(id, 'x'));
  await tmux.announces(`changed ${id}`, () => process.kill(pid, 'SIGTERM'));
  expect(await tmux.exitOf(id)).toEqual({ code: null, signal: 15 });
});

test('a signal that tmux names is given as its number', () => {
  expect(parseExit('1,,term')).toEqual({ code: null, signal: 15 });
});

test('a bad request starts nothing', async () => {
  const first = await tmux.spawn(['cat'], { name: 'taken-1' });
  await expect(tmux.spawn(['cat'], { name: 'taken-1' })).rejects.toThrow('already exists');
  await expect(tmux.spawn(['cat'], { name: 'a ; b' })).rejects.toThrow(RangeError);
  await expect(tmux.spawn([])).rejects.toThrow(RangeError);
  await expect(tmux.spawn(['cat', 'a\0'])).rejects.toThrow(RangeError);
  await expect(tmux.spawn(['cat'], { columns: 0 })).rejects.toThrow(RangeError);
  await expect(tmux.spawn(['cat'], { env: { 'A=B': 'c' } })).rejects.toThrow(RangeError);
  await expect(tmux.spawn(['cat'], { cwd: join(tmux.dir, 'missing') })).rejects.toThrow('ENOENT');
  await expect(tmux.spawn(['cat'], { cwd: script('bin', 'file', '') })).rejects.toThrow('ENOTDIR');
  expect(await tmux.server.listPanes()).toEqual([first]);
});

test("only agents are listed or addressed: never the hub, nor a person's split", async () => {
  const agents = [await tmux.spawn(['cat'], { name: 'a-10' }), await tmux.spawn(['cat'], { name: 'a-1' })];
  const split = tmux.tmux('split-window', '-P', '-F', '#{pane_id}', '-t', agents[0]!.id, 'cat');
  expect(await tmux.server.listPanes()).toEqual(agents);
  for (const id of ['%0', split, '%999', '', '%1 ; list-panes']) {
    await expect(tmux.server.sendKey(id, 'Enter')).rejects.toThrow(PaneGoneError);
  }
});

test('remove ends the process and its whole session, and may be repeated', async () => {
  const pane = await tmux.spawn(['cat']);
  tmux.tmux('new-window', '-t', `=pane-${pane.id.slice(1)}:`, 'cat');
  await tmux.announces(`changed ${pane.id}`, () => tmux.server.remove(pane.id));
  await tmux.server.remove(pane.id);
  await until('the process to end', () => !isRunning(pane.pid));
  expect(tmux.tmux('list-panes', '-a', '-F', '#{session_name}')).toBe('hub');
});

test.each([
  ['alone', false],
  ['beside a split', true],
])('a pane that a person kills %s is announced and gone', async (_, split) => {
  const { id } = await tmux.recorder();
  if (split) tmux.tmux('split-window', '-t', id, 'cat');
  await tmux.server.snapshot(id);
  await tmux.announces(`changed ${id}`, () => tmux.tmux('kill-pane', '-t', id));
  await expect(tmux.server.snapshot(id)).rejects.toThrow(PaneGoneError);
  await expect(tmux.server.history(id, 5)).rejects.toThrow(PaneGoneError);
  await expect(tmux.server.paste(id, 'text')).rejects.toThrow(PaneGoneError);
  await tmux.server.remove(id);
  expect(tmux.tmux('list-sessions', '-F', '#{session_name}')).toBe('hub');
  expect(tmux.tmux('list-buffers')).toBe('');
});

test('every death runs the hook, with no read to prompt tmux', async () => {
  const panes = await Promise.all(Array.from({ length: 20 }, () => tmux.spawn(['cat'])));
  for (const { id, name, pid } of panes) {
    const windowName = () => tmux.tmux('display-message', '-p', '-t', id, '#{window_name}');
    await tmux.announces(`changed ${id}`, () => process.kill(pid, 'SIGKILL'));
    await until('the rename', () => windowName() !== name);
    expect(windowName()).toBe(`${name} (ended)`);
  }
});

test('a death that the hook misses is announced by the subscription', async () => {
  tmux.tmux('set-hook', '-gu', 'pane-died');
  const { id, pid } = await tmux.spawn(['cat']);
  let seen: unknown;
  tmux.server.on('changed', (changed) => {
    if (changed !== id) return;
    tmux.server.snapshot(id).then(
      ({ exit }) => (seen ??= exit),
      () => undefined,
    );
  });
  await tmux.announces(`output ${id}`, () => tmux.server.sendKey(id, 'x'));
  await tmux.server.snapshot(id);
  process.kill(pid, 'SIGKILL');
  expect(await until('the announcement', () => seen)).toEqual({ code: null, signal: 9 });
});
