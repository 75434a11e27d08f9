import { expect, test } from '@jest/globals';
import { until, useTmux } from '../testing/fixture.js';

const tmux = useTmux();

test('a snapshot holds the rows, colours, title and cursor', async () => {
  const draw = String.raw`printf '\033]2;✳ a  #{pid} title\007\033[31mred\033[0m 日\nab'; read line`;
  const { id } = await tmux.shell(draw, { rows: 5 });
  await tmux.shows(id, 'ab');
  expect(await tmux.server.snapshot(id)).toEqual({
    text: expect.stringMatching(/^\x1b\[31mred\x1b\[\d+m 日\nab\n\n\n$/),
    title: '✳ a  #{pid} title',
    columns: 80,
    cursor: { x: 2, y: 1 },
    inMode: false,
    inputOff: false,
    exit: null,
  });
});

test("a dead pane's last screen keeps its top row", async () => {
  const { id } = await tmux.shell('echo top; read line');
  await tmux.shows(id, 'top');
  await tmux.server.sendKey(id, 'Enter');
  await tmux.exitOf(id);
  expect((await tmux.server.snapshot(id)).text.trimEnd()).toBe('top');
});

test("tmux 3.2's notice of a death is not taken for the program's words", async () => {
  tmux.tmux(
    'set-option',
    '-gq',
    'remain-on-exit-format',
    'Pane is dead (signal 9, Mon Jan  4 15:32:28 2027)',
  );
  const { id, pid } = await tmux.shell('echo top; read line');
  await tmux.shows(id, 'top');
  process.kill(pid, 'SIGKILL');
  expect(await tmux.exitOf(id)).toEqual({ code: null, signal: 9 });
  expect((await tmux.server.snapshot(id)).text.trimEnd()).toBe('top');
});

test('history reaches back further than tmux keeps by default', async () => {
  const { id } = await tmux.shell('seq 15000; printf end; read line', { rows: 3 });
  await tmux.shows(id, 'end');
  expect(await tmux.server.history(id, 2)).toBe('14997\n14998\n14999\n15000\nend');
  expect(await tmux.server.history(id, 0)).toBe('14999\n15000\nend');
  expect((await tmux.server.history(id, Infinity)).split('\n')).toHaveLength(15_001);
});

test('a screen that imitates the protocol is only text', async () => {
  const lines = ['%end 1 2 1', '%error 1 2 1', '%exit', '%begin 1 3 1', 'last'];
  const { id } = await tmux.shell(`printf '${lines.join('\n').replaceAll('%', '%%')}'; read line`, {
    rows: 5,
  });
  await tmux.shows(id, 'last');
  const [snapshot, panes] = await Promise.all([tmux.server.snapshot(id), tmux.server.listPanes()]);
  expect(snapshot.text).toBe(lines.join('\n'));
  expect(panes.map((pane) => pane.id)).toEqual([id]);
  expect(tmux.events).not.toContain('reconnected');
});

test("a flood hides neither another pane's output nor its own last draw", async () => {
  const quiet = await tmux.spawn(['cat']);
  const flood = await tmux.shell('trap : INT; yes | head -c 600000; yes more; echo calm; read line');
  let last = '';
  tmux.server.on('output', (id) => {
    if (id !== flood.id) return;
    tmux.server.snapshot(id).then(
      ({ text }) => (last = text),
      () => undefined,
    );
  });
  await until('the flood to pass its budget', () => last.includes('more'));
  await tmux.announces(`output ${quiet.id}`, () => tmux.server.sendKey(quiet.id, 'x'));
  await tmux.server.sendKey(flood.id, 'C-c');
  await until('the last draw', () => last.includes('calm'));
  expect(tmux.events).not.toContain('reconnected');
});
