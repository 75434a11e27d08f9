import { expect, test } from '@jest/globals';
import { readdirSync } from 'node:fs';
import { isKeyName, PaneDeadError, PaneInputOffError } from '../index.js';
import { until, useTmux } from '../testing/fixture.js';

const tmux = useTmux();

const TEXT = `-n "a" 'b' $HOME ~ #{pid} %% \\; {} é日🙂\ttab\r\nnext\n;`;
const bracketed = (text: string) => `\x1b[200~${text}\x1b[201~`;

test('pastes small and large arrive bracketed, exact and in order, and leave nothing behind', async () => {
  const { id, received } = await tmux.recorder();
  const large = TEXT.repeat(22_000);
  const { server } = tmux;
  await Promise.all([
    server.paste(id, TEXT),
    server.paste(id, ''),
    server.paste(id, large),
    server.sendKey(id, 'Enter'),
  ]);
  // Compared as a boolean, since a diff of a megabyte takes minutes to print.
  expect((await received()) === `${bracketed(TEXT)}${bracketed(large)}\r`).toBe(true);
  expect(tmux.tmux('list-buffers')).toBe('');
  expect(readdirSync(tmux.options.scratchDir)).toEqual([]);
});

test('literal text is never read as a key name or an option', async () => {
  const { id, received } = await tmux.recorder();
  const texts = ['Enter', 'C-c', '-l', '-N hello', 'end;', '', TEXT, 'x'.repeat(20_000)];
  for (const text of texts) await tmux.server.sendLiteral(id, text);
  expect(await received()).toBe(texts.join(''));
});

test('keys arrive as their codes', async () => {
  const { id, received } = await tmux.recorder();
  const codes = {
    Enter: '\r',
    Escape: '\x1b',
    BSpace: '\x7f',
    Up: '\x1b[A',
    BTab: '\x1b[Z',
    PageUp: '\x1b[5~',
    'C-c': '\x03',
    'C-m': '\r',
    'C-[': '\x1b',
    'C-_': '\x1f',
    'C-Space': '\0',
    'M-Enter': '\x1b\r',
    'M-b': '\x1bb',
    'S-Up': '\x1b[1;2A',
    F1: '\x1bOP',
    1: '1',
    ';': ';',
    '-': '-',
    '~': '~',
    '^': '^',
  };
  for (const name of Object.keys(codes)) await tmux.server.sendKey(id, name);
  expect(await received()).toBe(Object.values(codes).join(''));
});

test('unknown key names, and text that could break out of a paste, type nothing', async () => {
  const { id, received } = await tmux.recorder();
  for (const name of ['', 'Entr', 'yes', 'C-', 'S-Enter', 'Enter\n', 'a\n', '0x41', 'F13', ' ']) {
    expect(isKeyName(name)).toBe(false);
    await expect(tmux.server.sendKey(id, name)).rejects.toThrow(RangeError);
  }
  await expect(tmux.server.paste(id, 'a\x1b[201~b')).rejects.toThrow(RangeError);
  await expect(tmux.server.paste(id, 'a\0b')).rejects.toThrow(RangeError);
  await expect(tmux.server.sendLiteral(id, 'a\0b')).rejects.toThrow(RangeError);
  expect(await received()).toBe('');
});

test('copy mode is announced, and left before anything is typed', async () => {
  const { id, received } = await tmux.recorder();
  const { server } = tmux;
  for (const send of [
    () => server.paste(id, 'p'),
    () => server.sendKey(id, 'k'),
    () => server.sendLiteral(id, 'l'),
  ]) {
    await tmux.announces(`changed ${id}`, () => tmux.tmux('copy-mode', '-t', id));
    expect((await server.snapshot(id)).inMode).toBe(true);
    await tmux.announces(`changed ${id}`, send);
    expect((await server.snapshot(id)).inMode).toBe(false);
  }
  expect(await received()).toBe(`${bracketed('p')}kl`);
});

test('input for a dead pane is refused, and the server survives pastes that race the exit', async () => {
  const pid = tmux.serverPid();
  for (let round = 0; round < 10; round++) {
    const { id } = await tmux.shell('exit 0');
    const pasteForever = async () => {
      for (;;) await tmux.server.paste(id, round % 2 ? 'x' : 'x'.repeat(5000));
    };
    await expect(pasteForever()).rejects.toThrow(PaneDeadError);
    await expect(tmux.server.sendKey(id, 'Enter')).rejects.toThrow(PaneDeadError);
    await expect(tmux.server.sendLiteral(id, 'x')).rejects.toThrow(PaneDeadError);
  }
  expect(tmux.serverPid()).toBe(pid);
  expect(tmux.tmux('list-buffers')).toBe('');
});

test('input that tmux would drop is refused', async () => {
  const { id } = await tmux.recorder();
  tmux.tmux('select-pane', '-d', '-t', id);
  expect((await tmux.server.snapshot(id)).inputOff).toBe(true);
  await expect(tmux.server.paste(id, 'lost')).rejects.toThrow(PaneInputOffError);
});

test('synchronize-panes copies nothing to a sibling', async () => {
  const { id, received } = await tmux.recorder();
  const sibling = tmux.tmux('split-window', '-P', '-F', '#{pane_id}', '-t', id, 'cat');
  tmux.tmux('set-option', '-w', '-t', id, 'synchronize-panes', 'on');
  await tmux.server.sendLiteral(id, 'private');
  expect(await received()).toBe('private');
  tmux.tmux('send-keys', '-t', sibling, 'own');
  expect(await until('the echo', () => tmux.tmux('capture-pane', '-p', '-t', sibling))).toBe('own');
});
