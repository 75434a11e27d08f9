import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attachCommand } from './testing/attach.js';
import { until, useTmux } from './testing/fixture.js';

const tmux = useTmux();

test("a tiny terminal changes no pane's size, and its variables reach no later pane", async () => {
  const { id } = await tmux.shell('read line; stty size; read line', { columns: 120, rows: 40 });
  await tmux.attachPerson(id, 2, 1);
  await tmux.server.sendKey(id, 'Enter');
  await tmux.shows(id, '40 120');

  // A wrong first size lasts only a moment, so many programs are asked.
  for (let round = 0; round < 30; round++) {
    const size = { columns: 90, rows: 33 };
    const later = await tmux.shell('echo "$(stty size) [$DISPLAY] $TERM"; read line', size);
    await tmux.shows(later.id, '-256color');
    expect((await tmux.server.snapshot(later.id)).text).toContain('33 90 [] ');
  }
  expect(tmux.tmux('show-environment', '-t', `=pane-${id.slice(1)}`)).not.toContain('persons-display');
});

test("a person types in the agent's own session, is told how to detach, and leaves when it ends", async () => {
  await tmux.spawn(['cat']);
  const { id } = await tmux.spawn(['cat']);
  await tmux.attachPerson(id);
  expect(tmux.people()).toEqual([`pane-${id.slice(1)}`]);
  await until('the hint', () => tmux.terminal('capture-pane', '-p').includes('Ctrl-b d detaches'));
  tmux.terminal('send-keys', '-l', 'by hand');
  await tmux.shows(id, 'by hand');

  await tmux.server.remove(id);
  await until('the person to be detached', () => tmux.people().length === 0);
});

test("a person's paste into a dead pane does not crash the server", async () => {
  const { id } = await tmux.shell('exit 0');
  await tmux.exitOf(id);
  await tmux.attachPerson(id);
  const pid = tmux.serverPid();
  tmux.tmux('set-buffer', 'text');
  // Keys that arrive together would be taken for pasted text.
  tmux.tmux('set-option', '-g', 'assume-paste-time', '0');
  tmux.terminal('send-keys', 'C-b', ']', 'C-b', 'd');
  await until('the person to detach', () => tmux.people().length === 0);
  expect(tmux.serverPid()).toBe(pid);
});

test('attaching starts no server, and takes only a pane id', () => {
  const socket = join(tmux.dir, 'nobody');
  const [program = '', ...args] = attachCommand(socket, '%1');
  expect(spawnSync(program, args, { env: tmux.options.env }).status).toBe(1);
  expect(existsSync(socket)).toBe(false);
  expect(() => attachCommand(socket, 'hub')).toThrow(RangeError);
});
