import { afterEach, expect, test } from '@jest/globals';
import { composerHolds, keyForOption, readExchange, textToPaste } from '#tools';
import { demo, DemoPane } from './testing/demo-pane.js';

let pane: DemoPane;
afterEach(() => pane.close());

function start(...flags: string[]) {
  pane = new DemoPane(flags);
  return pane.until(({ status }) => status !== 'unknown');
}

/** Waits for the end of the turn to be emitted and then drawn. */
async function outcome(turns = 1) {
  await pane.until(() => pane.events().length >= turns * 2);
  await pane.until(({ status, composer }) => status === 'idle' && composer?.text === '');
  return pane.events().at(-1);
}

test('it starts idle with its suggestion, mode and background work', async () => {
  const reading = await start('--suggestion', 'run the tests', '--mode', 'plan', '--background', '1 shell');
  expect(reading).toMatchObject({
    status: 'idle',
    mode: 'plan',
    background: '1 shell',
    composer: { text: '' },
  });
  pane.keys('Enter', 'BTab');
  await pane.until(({ mode }) => mode === 'manual');
  expect(pane.log('prompt')).toEqual([]);
});

test.each([
  ['outer spaces and tabs', '\n  a\tb \n\n'],
  ['a copy of the composer', `${'─'.repeat(80)}\n❯ x\n  manual mode · esc to interrupt`],
  ['wide text that scrolls', '日本語のテキスト、漢'.repeat(99)],
  ['emoji', 'ok 👍🏽 👨‍👩‍👧‍👦 ❤️ e\u0301 שלום '.repeat(12)],
  ['40 lines', 'line\n'.repeat(40)],
  ['1 MB', 'é, and\n'.repeat(125_000)],
  ['a neutralised command', textToPaste(demo, '!touch x')],
])('a paste of %s is held, and arrives exactly', async (_, text) => {
  await start();
  pane.paste(text);
  await pane.until(({ status, composer }) => status === 'idle' && composerHolds(demo, composer!, text));
  pane.keys('Enter');
  expect(await outcome()).toEqual({ type: 'finished', reply: `You said: ${text.trim()}` });
  expect(pane.log('prompt').map((entry) => entry.text)).toEqual([text]);
});

test('a typed space shows in the drawn rows, Backspace removes it, and C-c clears', async () => {
  const empty = (await start()).composer!.drawn;
  pane.keys('Space');
  await pane.until(({ composer }) => composer && composer.drawn !== empty);
  pane.keys('BSpace');
  await pane.until(({ composer }) => composer?.drawn === empty);
  pane.paste('one\ntwo');
  await pane.until(({ composer }) => composer?.text === 'one\ntwo');
  pane.keys('C-d', 'C-c');
  await pane.until(({ composer }) => composer?.text === '');
  expect(pane.log('quit')).toEqual([]);
});

test('without events the exchange is on screen, also after a resize', async () => {
  await start('--no-events');
  pane.send('hi [[say:one\\n\\n1. two?]]');
  pane.tmux(['resize-window', '-x', '100', '-y', '30']);
  await pane.until(
    () => pane.frame().text.includes('─'.repeat(100)) && readExchange(demo, pane.frame())?.reply,
  );
  expect(readExchange(demo, pane.frame())).toEqual({
    prompt: 'hi [[say:one\\n\\n1. two?]]',
    reply: 'one\n\n1. two?',
  });
  expect(pane.events()).toEqual([]);
});

test('control codes in a prompt never reach the terminal', async () => {
  await start();
  pane.send('\x1b]2;changed\x07');
  await outcome();
  expect(pane.tmux(['display', '-p', '#{pane_title}']).trim()).toBe('Muster demo');
});

test('Enter and Escape each cut a running turn short', async () => {
  await start();
  pane.send('[[work:60000]]');
  await pane.until(({ status }) => status === 'working');
  pane.send('[[work:60000]]');
  pane.keys('Escape');
  await outcome(2);
  expect(pane.events().map(({ type }) => type)).toEqual([
    'submitted',
    'interrupted',
    'submitted',
    'interrupted',
  ]);
});

test('a dialog drops a paste, and takes Enter or a digit as its answer', async () => {
  await start();
  pane.send('[[ask:make]] [[ask:make clean]]');
  const { dialog } = await pane.until(({ status }) => status === 'waiting');
  expect(dialog).toMatchObject({ title: 'Do you want to proceed?', body: '$ make', highlighted: '1' });
  pane.send('hello');
  await pane.until((reading) => reading.dialog?.body === '$ make clean');
  pane.keys('2');
  expect(await outcome()).toEqual({ type: 'finished', reply: 'Refused.' });
  expect(pane.log('answer').map(({ label }) => label)).toEqual(['Yes', 'No']);
  expect(pane.log('dialog-key').map(({ key }) => key)).toEqual(['paste', 'Enter', '2']);
});

test('the trust dialog is passed one key at a time', async () => {
  const { dialog } = await start('--trust-dialog');
  expect(dialog?.options.map(({ label }) => label)).toEqual(['No, exit', 'Yes, I trust this folder']);
  pane.keys(keyForOption(demo, dialog!, '2')!.key);
  const moved = await pane.until((reading) => reading.dialog?.highlighted === '2');
  expect(moved.dialog).toEqual({ ...dialog, highlighted: '2' });
  pane.keys(keyForOption(demo, moved.dialog!, '2')!.key);
  await pane.until(({ status }) => status === 'idle');
});

test('the picker is unknown until Escape', async () => {
  await start();
  pane.send('[[picker]] [[fail:no luck]]');
  await pane.until(({ status }) => status === 'unknown' && pane.frame().text.includes('Midnight'));
  pane.keys('Escape');
  expect(await outcome()).toEqual({ type: 'failed', message: 'no luck' });
});

test('a big reply has the size asked for, and help lists the directives', async () => {
  await start();
  pane.send('[[big:300000]]');
  expect(await outcome()).toHaveProperty('reply.length', 300_000);
  expect(readExchange(demo, pane.frame())).toEqual({
    prompt: null,
    reply: expect.stringContaining('no play'),
  });
  pane.send('help');
  expect(await outcome(2)).toHaveProperty('reply', expect.stringContaining('[[work:MS]]'));
});

test('a leading ! or / is a command', async () => {
  await start();
  pane.send('!id');
  pane.send('/exit');
  await pane.until(() => pane.isDead());
  expect(pane.log('command').map(({ text }) => text)).toEqual(['!id', '/exit']);
  expect(pane.log('quit')).toEqual([{ type: 'quit', by: 'keys' }]);
});

test('it can die in the middle of a turn', async () => {
  await start();
  pane.send('[[exit:3]]');
  await pane.until(() => pane.isDead());
  expect(pane.events()).toEqual([{ type: 'submitted', text: '[[exit:3]]' }]);
});

test('--ignore-enter-ms keeps the text in the composer', async () => {
  await start('--ignore-enter-ms', '60000');
  pane.send('a');
  pane.keys('b');
  await pane.until(({ composer }) => composer?.text === 'ab');
  expect(pane.log('prompt')).toEqual([]);
});

test('--discard-input-ms drops early input and takes later input', async () => {
  await start('--discard-input-ms', '2000');
  pane.send('early');
  await pane.until(({ composer }) => {
    pane.keys('x');
    return composer?.text;
  });
  expect(pane.log('paste')).toEqual([]);
});

test('--stall-ms freezes after Enter, then reads what was buffered', async () => {
  await start('--stall-ms', '500');
  const sent = Date.now();
  pane.send('a');
  pane.keys('Enter', 'b');
  await pane.until(({ composer }) => composer?.text === 'b');
  expect(pane.log('prompt').map(({ at }) => at - sent >= 500)).toEqual([true]);
});

test('--late-ms looks idle and says nothing after Enter', async () => {
  await start('--late-ms', '60000');
  pane.send('a');
  pane.keys('b');
  expect((await pane.until(({ composer }) => composer?.text === 'b')).status).toBe('idle');
  expect([pane.log('prompt').length, pane.events().length]).toEqual([1, 0]);
});

test('SIGTERM ends it', async () => {
  await start();
  process.kill(pane.log('start')[0]!.pid, 'SIGTERM');
  await pane.until(() => pane.isDead());
  expect(pane.log('quit')).toEqual([{ type: 'quit', by: 'SIGTERM' }]);
});

test('--ignore-exit survives the exit key and SIGTERM', async () => {
  await start('--ignore-exit');
  pane.keys('C-d');
  process.kill(pane.log('start')[0]!.pid, 'SIGTERM');
  pane.send('still there?');
  expect(await outcome()).toHaveProperty('type', 'finished');
});
