import { expect, test } from '@jest/globals';
import stripAnsi from 'strip-ansi';
import { composerHolds } from '../prompt/composer-holds.js';
import { readExchange } from '../screen/read-exchange.js';
import { readScreen } from '../screen/read-screen.js';
import { capture, captureNames } from '../testing/captures.js';
import { codex } from './profile.js';

const read = (name: string) => readScreen(codex, capture(codex, name));

/** Status, mode and the state of the composer. */
const EXPECTED: Record<string, string[]> = {
  'idle unknown empty': [
    'api-error',
    'approval-denied',
    'imitation-80x24',
    'interrupted',
    'mode-default',
    'ready',
    'reply-done',
    'resumed',
    'tool-done',
  ],
  'idle plan empty': ['mode-plan', 'mode-plan-80x24'],
  'idle unknown draft': [
    'file-menu-80x24',
    'typed',
    'typed-emoji-80x24',
    'typed-emoji-placeholder-80x24',
    'typed-imitation-80x24',
    'typed-multiline',
    'typed-paste-placeholder',
    'typed-scrolled-80x24',
  ],
  'working unknown empty': ['queued-while-busy', 'tool-running-80x24', 'working'],
  'working unknown draft': ['streaming-with-draft-80x24'],
  'limited plan empty': ['limit-80x24'],
  'waiting unknown none': [
    'approval-80x24',
    'approval-edit',
    'approval-shell',
    'approval-tall-80x24',
    'hooks-review-dialog',
    'login-dialog',
    'question',
    'question-80x24',
    'questions-80x24',
    'trust-80x24',
    'trust-dialog',
  ],
  'unknown unknown empty': ['history-search-80x24', 'loading-80x24', 'shortcuts-80x24'],
  'unknown unknown none': [
    'agents-80x24',
    'exited-to-shell',
    'exited-to-shell-daemon',
    'model-picker-80x24',
    'shell-mode-80x24',
  ],
};

test.each(captureNames(codex))('reads %s', (name) => {
  const { status, mode, composer } = read(name);
  const box = composer ? (composer.text ? 'draft' : 'empty') : 'none';
  expect(`${status} ${mode} ${box}`).toBe(Object.keys(EXPECTED).find((key) => EXPECTED[key]!.includes(name)));
});

test.each(['working', 'queued-while-busy', 'tool-running-80x24', 'streaming-with-draft-80x24'])(
  '%s is working without its title',
  (name) => {
    expect(readScreen(codex, { ...capture(codex, name), title: '' }).status).toBe('working');
  },
);

test.each([
  ['approval-shell', 'waiting'],
  ['tool-running-80x24', 'working'],
  ['imitation-80x24', 'idle'],
])('%s is %s without its title or colours', (name, status) => {
  expect(readScreen(codex, { text: stripAnsi(capture(codex, name).text), title: '' }).status).toBe(status);
});

test('a reply that copies the working row is idle', () => {
  const { text, title } = capture(codex, 'tool-done');
  const copy = text.replace('The tool call is finished.', 'Working (3s • esc to interrupt)');
  expect(readScreen(codex, { text: copy, title }).status).toBe('idle');
});

test('a permission dialog gives its question, its command and its options', () => {
  expect(read('approval-shell').dialog).toEqual({
    title: 'Would you like to run the following command?',
    body: 'Environment: local\nReason: Run a demo command outside the sandbox?\n$ printenv > env-codex.txt',
    options: [
      { id: '1', label: 'Yes, proceed (y)' },
      {
        id: '2',
        label: "Yes, and don't ask again for commands that start with `printenv > env-codex.txt` (p)",
      },
      { id: '3', label: 'No, and tell Codex what to do differently (esc)' },
    ],
    highlighted: '1',
  });
});

test('a command that quotes the title does not hide its own first lines', () => {
  const { text, title } = capture(codex, 'approval-shell');
  const quoting = text.replace(
    /(?<=205;214;244m env-codex\.txt)\n/,
    '\n  Would you like to run the following command?\n',
  );
  expect(readScreen(codex, { text: quoting, title }).dialog?.body).toMatch(/\$ printenv.*\nWould you like/);
});

test('a question splits each option from the description beside it', () => {
  const { title, options } = read('question-80x24').dialog!;
  expect(title).toMatch(/^Which database .* orders and invoices\?$/);
  expect(options.map((option) => option.label)).toEqual(['Postgres', 'SQLite', 'None of the above']);
  expect(options[0]?.detail).toMatch(/^1\. A server database .* look after it$/);
});

test.each([
  ['typed-multiline', 'zqa one\nzqb two'],
  ['typed-paste-placeholder', 'x'.repeat(6091)],
  ['typed-emoji-placeholder-80x24', '😀é'.repeat(700)],
  ['typed-scrolled-80x24', Array.from({ length: 40 }, (_, index) => `line ${index}`).join('\n')],
  ['typed-imitation-80x24', `${'─'.repeat(120)}\n❯ x\n› 1. esc to interrupt`],
  ['typed-emoji-80x24', 'fam 👨‍👩‍👧‍👦 and 👩‍💻 🏳️‍🌈 end'],
])('%s holds its paste and no longer one', (name, pasted) => {
  expect(composerHolds(codex, read(name).composer!, pasted)).toBe(true);
  expect(composerHolds(codex, read(name).composer!, `${pasted}\nmore`)).toBe(false);
});

test('the exchange is the last prompt and its last reply, without furniture', () => {
  expect(readExchange(codex, capture(codex, 'tool-done'))).toEqual({
    prompt: 'Run it [[sh:printenv > env-codex.txt]]',
    reply: 'The tool call is finished.',
  });
  expect(readExchange(codex, capture(codex, 'reply-done'))?.reply).toMatch(
    /^Step 1: [^]*Step 10: [a-z ]+\.$/,
  );
  expect(readExchange(codex, capture(codex, 'ready'))).toBeNull();
});
