import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PaneGoneError, TmuxServer, TmuxUnavailableError, tmuxVersion } from './index.js';
import { isRunning, read, until, useTmux } from './testing/fixture.js';
import { startHolder } from './testing/holder.js';

const tmux = useTmux();

/** Starts a flooding pane, hands the server to another process, and returns a wait for the flood to flow. */
async function floodUnderHolder() {
  const rounds = join(tmux.dir, 'rounds');
  const pane = await tmux.shell(`while yes ${'y'.repeat(70)} | head -c 300000; do echo >>rounds; done`);
  await tmux.server.close();
  const holder = await startHolder(tmux.dir, tmux.options);
  // Several times what the pipes and tmux's buffers hold between them.
  const keepsFlowing = () => {
    const from = read(rounds).length;
    return until('the pane to keep writing', () => read(rounds).length > from + 8);
  };
  return { pane, holder, keepsFlowing };
}

test('agents outlive a close, and the next open finds and hears them, linked or not', async () => {
  const panes = [await tmux.spawn(['cat']), await tmux.spawn(['cat'])];
  await tmux.server.close();
  await expect(tmux.server.listPanes()).rejects.toThrow(TmuxUnavailableError);
  tmux.tmux('unlink-window', '-t', '=hub:1');
  mkdirSync(tmux.options.scratchDir);
  for (const name of ['tmux-paste-left', 'other']) writeFileSync(join(tmux.options.scratchDir, name), '');

  await tmux.open();

  expect(await tmux.server.listPanes()).toEqual(expect.arrayContaining(panes));
  for (const { id } of panes) await tmux.announces(`output ${id}`, () => tmux.server.sendKey(id, 'x'));
  expect(readdirSync(tmux.options.scratchDir)).toEqual(['other']);
});

test("closing with no agent ends the server, and a new one ignores the user's config", async () => {
  const pids = [tmux.serverPid(), ...tmux.controlPids()];
  await tmux.server.close();
  await until('every process to end', () => !pids.some(isRunning));

  writeFileSync(join(tmux.dir, '.tmux.conf'), 'set -g prefix C-a\n');
  await tmux.open();
  expect(tmux.tmux('show-options', '-gv', 'prefix')).toBe('C-b');
});

test('a missing program or an impossible socket is reported', async () => {
  const program = join(tmux.dir, 'missing');
  expect(await tmuxVersion()).toMatch(/\d\.\d/);
  expect(await tmuxVersion(program)).toBeNull();
  await Promise.all([
    expect(TmuxServer.open({ ...tmux.options, program })).rejects.toThrow('ENOENT'),
    expect(TmuxServer.open({ ...tmux.options, socket: join(tmux.dir, 'x'.repeat(120)) })).rejects.toThrow(
      'too long',
    ),
  ]);
});

test('an upgraded tmux is used where it can attach, and otherwise says so and leaves the agents running', async () => {
  const pane = await tmux.spawn(['cat']);
  await tmux.server.close();
  const program = join(tmux.dir, 'upgraded');
  const upgrade = (onAttach: string) => {
    const script = `case " $* " in *" -V "*) echo tmux 9.9; exit;; *" -C "*) ${onAttach};; esac; exec tmux "$@"`;
    writeFileSync(program, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return TmuxServer.open({ ...tmux.options, program });
  };

  await expect(upgrade('exec sleep 600')).rejects.toThrow(/tmux 9\.9 cannot attach.*kill-server/);
  tmux.server = await upgrade(':');
  expect(await tmux.server.listPanes()).toEqual([pane]);
});

test.each([
  ['the first client', () => process.kill(tmux.controlPids()[0]!, 'SIGKILL')],
  ['the last client', () => process.kill(tmux.controlPids().at(-1)!, 'SIGKILL')],
  ['the hub', () => tmux.tmux('kill-session', '-t', '=hub')],
])('losing %s costs only a reconnect', async (_, lose) => {
  const pane = await tmux.spawn(['cat']);
  const clients = tmux.controlPids().length;
  await tmux.announces('reconnected', lose);
  expect(await tmux.server.listPanes()).toEqual([pane]);
  await tmux.announces(`output ${pane.id}`, () => tmux.server.sendKey(pane.id, 'x'));
  expect(tmux.controlPids()).toHaveLength(clients);
});

test('after a server crash, pending commands fail, later ones wait, and no old id names a new pane', async () => {
  const old = [await tmux.spawn(['cat']), await tmux.spawn(['cat'])];
  const pid = tmux.serverPid();
  process.kill(pid, 'SIGSTOP');
  const pending = tmux.server.snapshot(old[0]!.id);
  setImmediate(() => process.kill(pid, 'SIGKILL'));
  await expect(pending).rejects.toThrow(TmuxUnavailableError);

  const [fresh] = await Promise.all([
    tmux.spawn(['cat']),
    expect(tmux.server.sendKey(old[0]!.id, 'x')).rejects.toThrow(PaneGoneError),
  ]);

  expect(tmux.events).toContain('reconnected');
  for (const { id } of old) {
    await expect(tmux.server.paste(id, 'x')).rejects.toThrow(PaneGoneError);
    await tmux.server.remove(id);
  }
  expect(await tmux.server.listPanes()).toEqual([fresh]);
});

test('a stopped server only delays commands', async () => {
  const { id, received } = await tmux.recorder();
  const pid = tmux.serverPid();
  process.kill(pid, 'SIGSTOP');
  const typed = tmux.server.sendLiteral(id, 'late');
  // The length of the fault, past the age at which tmux gives up on unread output.
  setTimeout(() => process.kill(pid, 'SIGCONT'), 2000);
  await typed;
  expect(await received()).toBe('late');
  expect(tmux.events).not.toContain('reconnected');
});

test('a stopped server does not hold up a close', async () => {
  const pane = await tmux.spawn(['cat']);
  const pid = tmux.serverPid();
  process.kill(pid, 'SIGSTOP');
  try {
    await Promise.all([
      expect(tmux.server.listPanes()).rejects.toThrow(TmuxUnavailableError),
      tmux.server.close(),
    ]);
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  await tmux.open();
  expect(await tmux.server.listPanes()).toEqual([pane]);
});

test('a holder that stalls, and is then killed with output unread, never freezes a pane', async () => {
  const { holder, keepsFlowing } = await floodUnderHolder();
  try {
    const clients = tmux.controlPids();
    expect(clients).not.toEqual([]);
    holder.kill('SIGSTOP');
    await keepsFlowing();
    holder.kill('SIGKILL');
    await until('the orphans to be killed', () => !clients.some(isRunning));
    await keepsFlowing();
  } finally {
    holder.kill('SIGKILL');
  }
});

test('the next open clears an orphan whose watchdog was killed too', async () => {
  const { pane, holder, keepsFlowing } = await floodUnderHolder();
  const clients = tmux.controlPids();
  try {
    holder.kill('SIGSTOP');
    await keepsFlowing();
    const children = execFileSync('pgrep', ['-P', String(holder.pid)], { encoding: 'utf8' })
      .trim()
      .split('\n');
    for (const pid of children.map(Number)) if (!clients.includes(pid)) process.kill(pid, 'SIGKILL');
  } finally {
    holder.kill('SIGKILL');
  }

  await tmux.open();

  expect(clients.filter(isRunning)).toEqual([]);
  expect(await tmux.server.listPanes()).toEqual([pane]);
  await keepsFlowing();
});
