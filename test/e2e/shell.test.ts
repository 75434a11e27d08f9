import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { MAIN } from '../support/cli.js';
import { eventually } from '../support/eventually.js';
import { openTerminal } from '../support/terminal.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();
const YELLOW = '\x1b[33m';

beforeAll(async () => {
  symlinkSync(MAIN, join(cluster.folder('bin'), 'muster'));
  writeFileSync(join(cluster.workDir, 'screen.txt'), '');
  await cluster.demo([], { name: '修正' });
  const asking = await cluster.demo([], { name: 'flaky-test' });
  await asking.send('[[ask]]');
  await asking.reaches('waiting');
});

describe.each([
  ['bash', 'bash --norc'],
  ['zsh', 'zsh -f'],
  ['fish', 'fish --no-config'],
])('completion in %s', (shell, command) => {
  let terminal;
  beforeAll(async () => {
    const help = (await cluster.muster(['completion', '--help'])).stdout.split('\n');
    terminal = openTerminal(cluster);
    terminal.type(`PATH="${cluster.folder('bin')}:$PATH" exec ${command}`);
    terminal.type(
      `${help.find((line) => line.includes(`muster completion ${shell}`)).trim()}; printf '%s%s\\n' lo aded`,
    );
    await terminal.shows('loaded');
  });

  test.each([
    ['muster inte', 'muster interrupt'],
    ['muster machines inv', 'muster machines invite'],
    ['muster send --exp', 'muster send --expires-in'],
    ['muster show -s fl', 'muster show -s flaky-test'],
    ['muster start --worktree --tool dem', 'muster start --worktree --tool demo'],
    ['muster grant -s x someone con', 'muster grant -s x someone control'],
    ['muster explain scr', 'muster explain screen.txt'],
  ])('%s', async (typed, completed) => {
    terminal.tmux('send-keys', 'C-u');
    terminal.tmux('send-keys', '-l', `${typed}\t#`);
    await eventually(() => expect(terminal.screen()).toContain(`${completed} #`));
  });
});

test('completion offers nothing, and does not hang, when there is no coordinator', async () => {
  const { stdout } = await cluster.muster(['complete', '--', 'show', '-s', ''], {
    env: { MUSTER_URL: 'http://127.0.0.1:1' },
  });
  expect(stdout).toBe('');
});

test.each([
  ['a terminal', 'muster ls', true],
  ['NO_COLOR', 'NO_COLOR=1; export NO_COLOR; muster ls', false],
  ['a pipe', 'muster ls | cat', false],
])('a status has a colour on %s: %s, %s', async (_where, command, isColoured) => {
  const terminal = openTerminal(cluster);
  terminal.type(command);
  await terminal.shows('[exit 0]');
  const screen = terminal.tmux('capture-pane', '-p', '-e');
  expect(screen).toContain('waiting');
  expect(screen.includes(`${YELLOW}waiting`)).toBe(isColoured);
  expect(screen.includes('\x1b[')).toBe(isColoured);
});

test('columns line up after a name in wide characters', async () => {
  const { stdout } = await cluster.muster(['ls']);
  expect(stdout).toMatch(/^flaky-test {2}waiting/m);
  expect(stdout).toMatch(/^修正 {8}idle/m);
});

test('a slow step is named on a terminal, and not in a pipe', async () => {
  const agent = await cluster.demo([], { name: 'slow' });
  await agent.send('[[work:600000]]');
  await agent.reaches('working');
  const piped = cluster.muster(['wait', '-s', 'slow']);
  const terminal = openTerminal(cluster);
  terminal.type('muster wait -s slow');
  await terminal.shows('slow is working...');
  await cluster.api.interrupt(agent.id);
  expect(await piped).toMatchObject({ code: 0, stderr: '' });
});

describe('up, on a machine with no tmux or Redis', () => {
  let env;
  beforeAll(() => {
    const bin = join(cluster.dir, 'bare');
    mkdirSync(bin);
    for (const name of ['apt-get', 'sudo', 'env', 'service', 'update-rc.d'])
      writeFileSync(join(bin, name), `#!/bin/sh\necho ran: ${name} "$@"\n`, { mode: 0o755 });
    env = { PATH: bin, HOMEBREW_PREFIX: bin, MUSTER_HOME: join(cluster.dir, 'bare-home') };
  });

  test('with no terminal, it installs nothing, and gives the command, as doctor does', async () => {
    const { code, stderr } = await cluster.muster(['up'], { env });
    expect(code).toBe(1);
    expect(stderr).toMatch(/needs tmux and Redis\. Run: .*apt-get install .*tmux redis-server/);
    expect(stderr).not.toContain('ran:');
    expect((await cluster.muster(['doctor'], { env })).stdout).toMatch(
      /Fix: Run: .*apt-get install .*redis-server/,
    );
  });

  test('on a terminal, it asks first, and sees that an install has failed', async () => {
    const terminal = openTerminal(cluster);
    terminal.type(
      `export ${Object.entries(env)
        .map((pair) => pair.join('='))
        .join(' ')}; muster up`,
    );
    await terminal.shows('Run this now?');
    expect(terminal.screen()).not.toContain('ran:');
    terminal.type('y');
    await eventually(() =>
      expect(terminal.screen()).toMatch(/ran: .*tmux redis-server[^]*The install failed/),
    );
  });
});
