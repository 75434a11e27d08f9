import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { transformFileSync } from '@swc/core';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withoutTerminalIdentity, type ProcessEntry, type TerminalKey } from './index.js';

/** A pane that never signals would otherwise block the test for ever. */
const COMMAND_TIMEOUT_MS = 30_000;

const dir = mkdtempSync(join(tmpdir(), 'muster-identity-'));
const env = { ...withoutTerminalIdentity(process.env), NODE: process.execPath, SHELL: '/bin/sh' };
const WHOAMI = '"$NODE" whoami.js';

function run(program: string, args: string[], extraEnv = {}) {
  const options = { cwd: dir, env: { ...env, ...extraEnv }, timeout: COMMAND_TIMEOUT_MS };
  return execFileSync(program, args, { ...options, encoding: 'utf8' });
}

function reports(output: string): { keys: TerminalKey[]; owner: ProcessEntry | null; parent: number }[] {
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

function script(body: string, extraEnv = {}) {
  writeFileSync(join(dir, 'script.sh'), `${body}\ntrue\n`);
  return reports(run('bash', ['script.sh'], extraEnv));
}

beforeAll(() => {
  const source = fileURLToPath(new URL('.', import.meta.url));
  writeFileSync(join(dir, 'package.json'), '{"type":"module"}');
  for (const file of readdirSync(source).filter((entry) => /(?<!\.test)\.ts$/.test(entry))) {
    const { code } = transformFileSync(join(source, file), { jsc: { target: 'es2023' } });
    writeFileSync(join(dir, file.replace(/ts$/, 'js')), code);
  }
  writeFileSync(
    join(dir, 'whoami.js'),
    `import { resolveOwnerProcess, resolveTerminalKeys } from './index.js';
     resolveTerminalKeys();
     console.log(JSON.stringify({ keys: resolveTerminalKeys(), owner: resolveOwnerProcess(), parent: process.ppid }));`,
  );
  // Like the real agent, it runs each tool call in a new shell.
  writeFileSync(
    join(dir, 'gemini.js'),
    `import { execSync } from 'node:child_process';
     for (const call of [1, 2]) execSync('${WHOAMI}; true', { stdio: 'inherit' });`,
  );
});

afterAll(() => rmSync(dir, { recursive: true }));

test('one shell has one key, through wrappers and in any time zone', () => {
  const [direct, wrapped] = script(`${WHOAMI}\nTZ=Asia/Tokyo sh -c 'echo 1 | xargs ${WHOAMI}; true'`);
  expect(direct!.keys).toEqual([
    { kind: 'process', source: 'process', key: expect.stringContaining(`proc:${direct!.parent}@`) },
  ]);
  expect(wrapped!.parent).not.toBe(direct!.parent);
  expect(wrapped!.keys).toEqual(direct!.keys);
});

test('two agents under one login each keep their own key and own their locks', () => {
  const calls = script('"$NODE" gemini.js\n"$NODE" gemini.js', { SSH_TTY: '/dev/pts/9' });
  const keys = calls.map((call) => call.keys.at(-1)!.key);
  expect(keys).toEqual(
    calls.map(({ owner }) => `harness:gemini:${owner!.pid}@${owner!.startedAt}|env:SSH_TTY=/dev/pts/9`),
  );
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 2]);
});

test('each walk runs ps twice, however deep it goes and however often keys are asked for', () => {
  const ps = run('sh', ['-c', 'command -v ps']).trim();
  mkdirSync(join(dir, 'counting'));
  writeFileSync(join(dir, 'counting/ps'), `#!/bin/sh\necho >> ps-calls\nexec ${ps} "$@"\n`, { mode: 0o755 });
  const [call] = script(`sh -c 'sh -c "$0; true"; true' '${WHOAMI}'`, {
    PATH: `${join(dir, 'counting')}:${process.env.PATH}`,
  });
  expect(call!.keys).toHaveLength(1);
  expect(readFileSync(join(dir, 'ps-calls'), 'utf8')).toHaveLength(4);
});

test('without ps, the variables still give keys', () => {
  const [call] = script(`PATH=/nowhere CI_JOB_ID=7 ${WHOAMI}`);
  expect(call).toMatchObject({ keys: [{ key: 'env:CI_JOB_ID=7' }], owner: null });
});

test('a tmux pane keeps its key, which no sibling and no pane of another server has', () => {
  const tmux = (socket: string, ...args: string[]) => run('tmux', ['-S', socket, '-f', '/dev/null', ...args]);
  const panes = ['a', 'a', 'b'];
  const sockets = ['a', 'b'].map((name) => join(dir, name));
  try {
    for (const socket of sockets) tmux(socket, 'start-server', ';', 'set', '-s', 'exit-empty', 'off');
    const keys = panes.map((server, index) => {
      const socket = join(dir, server);
      const command = `(${WHOAMI}; ${WHOAMI}) > pane${index}; tmux wait-for -S pane${index}`;
      tmux(socket, 'new-session', '-d', '-c', dir, command, ';', 'wait-for', `pane${index}`);
      const [first, second] = reports(readFileSync(join(dir, `pane${index}`), 'utf8'));
      expect(second!.keys).toEqual(first!.keys);
      expect(first!.keys).toMatchObject([{ kind: 'multiplexer', source: 'TMUX_PANE' }]);
      return first!.keys[0]!.key;
    });
    expect(keys.map((key) => key.split('|')[1])).toEqual(['%0', '%1', '%0']);
    expect(new Set(keys).size).toBe(3);
  } finally {
    for (const socket of sockets) tmux(socket, 'kill-server');
  }
});
