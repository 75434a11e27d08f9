import { expect, test } from '@jest/globals';
import { composerHolds } from '../prompt/composer-holds.js';
import { readExchange } from '../screen/read-exchange.js';
import { readScreen } from '../screen/read-screen.js';
import { capture, captureNames } from '../testing/captures.js';
import { claude } from './profile.js';

const read = (name: string) => readScreen(claude, capture(claude, name));

/** Status, mode and the state of the composer. */
const EXPECTED: Record<string, string[]> = {
  'idle manual empty': [
    'api-error',
    'approval-denied',
    'background-80x24',
    'imitation-80x24',
    'interrupted',
    'mode-manual',
    'ready',
    'renamed-80x24',
    'reply-done',
    'resumed',
    'tool-done',
  ],
  'idle accept-edits empty': ['mode-accept-edits'],
  'idle auto empty': ['mode-auto', 'ready-first-run'],
  'idle dont-ask empty': ['mode-dont-ask'],
  'idle plan empty': ['mode-plan'],
  'idle manual draft': [
    'slash-menu-80x24',
    'typed',
    'typed-emoji-80x24',
    'typed-imitation-80x24',
    'typed-multiline',
    'typed-scrolled-80x24',
  ],
  'idle unknown draft': ['typed-one-line-placeholder-80x24', 'typed-paste-placeholder'],
  'working manual empty': [
    'queued-while-busy',
    'working',
    'working-classic-renderer',
    'working-with-statusline',
  ],
  'working manual draft': ['streaming-with-draft-80x24', 'tool-running-with-draft-80x24'],
  'limited manual empty': ['limit-80x24'],
  'limited unknown none': ['limit-menu-80x24'],
  'waiting manual draft': ['approval-with-draft'],
  'waiting unknown none': [
    'apikey-dialog',
    'approval-80x24',
    'approval-edit',
    'approval-moved-80x24',
    'approval-shell',
    'approval-tall-80x24',
    'plan-80x24',
    'question',
    'question-80x24',
    'questions-80x24',
    'trust-dialog',
  ],
  'unknown unknown empty': ['quit-armed-80x24', 'shortcuts-80x24'],
  'unknown unknown none': [
    'exited-to-shell',
    'history-search-80x24',
    'killed-80x24',
    'model-picker-80x24',
    'multi-select-80x24',
    'onboarding-offline-exit',
    'shell-mode-80x24',
  ],
};

test.each(captureNames(claude).filter((name) => name !== 'agents-80x24'))('reads %s', (name) => {
  const { status, mode, composer } = read(name);
  const box = composer ? (composer.text ? 'draft' : 'empty') : 'none';
  expect(`${status} ${mode} ${box}`).toBe(Object.keys(EXPECTED).find((key) => EXPECTED[key]!.includes(name)));
});

test('the agents view is not idle, though it has a box like the composer', () => {
  expect(read('agents-80x24').status).toBe('unknown');
});

test('a permission dialog gives its question, its command and its options', () => {
  expect(read('approval-shell').dialog).toEqual({
    title: 'Do you want to proceed?',
    body: 'Bash command\nRun a demo command\nprintenv > env-claude.txt',
    fenced: 'printenv > env-claude.txt',
    options: [
      { id: '1', label: 'Yes' },
      { id: '2', label: 'Yes, and always allow access to /tmp/demo/app from this project' },
      { id: '3', label: 'Yes, and switch to auto mode · auto mode handles these prompts for you' },
      { id: '4', label: 'No' },
    ],
    highlighted: '1',
  });
  expect(read('approval-moved-80x24').dialog?.highlighted).toBe('2');
});

test('a dialog behind a draft takes no keys', () => {
  expect(read('approval-with-draft').dialog).toMatchObject({
    title: 'Do you want to proceed?',
    highlighted: null,
  });
});

test('a dialog behind a draft is not idle even when no rule knows its words', () => {
  const { text, title } = capture(claude, 'approval-with-draft');
  expect(readScreen(claude, { text: text.replace('Send or clear', 'Clear'), title }).status).toBe('unknown');
});

test('an unnumbered list gets ids by place', () => {
  expect(read('apikey-dialog').dialog).toMatchObject({
    title: 'Detected a custom API key in your environment',
    options: [
      { id: '1', label: 'Yes' },
      { id: '2', label: 'No (recommended)' },
    ],
    highlighted: '2',
  });
});

test('wrapped questions, labels and descriptions are joined', () => {
  const { title, options } = read('question-80x24').dialog!;
  expect(title).toBe(
    'Which database should we use for the service that stores all of the customer orders and invoices?',
  );
  expect(options.map((option) => option.label)).toEqual(['Postgres', 'SQLite', 'Type something else']);
  expect(options[0]?.detail).toMatch(/^1\. A server database .* someone to look after it$/);
  expect(read('approval-tall-80x24').dialog?.options[1]?.label).toMatch(/touch f3 \*, and touch f4/);
});

test.each(['limit-80x24', 'limit-menu-80x24'])('%s gives the words of the limit, and no choice', (name) => {
  expect(read(name)).toMatchObject({
    limit: expect.stringMatching(/^You've hit your 5-hour limit · resets 7:54pm \(Europe\/Paris\)/),
    dialog: null,
  });
});

test('a limit is over once the conversation has gone on', () => {
  const { text, title } = capture(claude, 'limit-80x24');
  expect(readScreen(claude, { text: text.replace(/^.*∷.*$/m, '● Done.'), title }).status).toBe('idle');
});

test('a reply that copies the words of a limit is no limit', () => {
  const { text, title } = capture(claude, 'limit-80x24');
  const copy = text.replace(/^.*(?=You've hit)/m, '● It said:\n  ⎿  ');
  expect(readScreen(claude, { text: copy, title }).status).toBe('idle');
});

test('a background shell is its own field', () => {
  expect(captureNames(claude).filter((name) => read(name).background)).toEqual(['background-80x24']);
  expect(read('background-80x24').background).toBe('1 shell');
});

test.each([
  ['typed-multiline', 'zqa one\nzqb two'],
  ['typed-paste-placeholder', 'line\n'.repeat(199)],
  ['typed-one-line-placeholder-80x24', 'x'.repeat(900)],
  ['typed-scrolled-80x24', '日本語のテキスト、漢'.repeat(79)],
  ['typed-imitation-80x24', `${'─'.repeat(120)}\n❯ x\n› 1. esc to interrupt`],
  ['typed-emoji-80x24', 'fam 👨‍👩‍👧‍👦 and 👩‍💻 🏳️‍🌈 end'],
])('%s holds its paste and no longer one', (name, pasted) => {
  expect(composerHolds(claude, read(name).composer!, pasted)).toBe(true);
  expect(composerHolds(claude, read(name).composer!, `${pasted}\nmore`)).toBe(false);
});

test('the exchange is the last prompt and its last reply, without furniture', () => {
  expect(readExchange(claude, capture(claude, 'tool-done'))).toEqual({
    prompt: 'Run it [[sh:printenv > env-claude.txt]]',
    reply: 'The tool call is finished.',
  });
  expect(readExchange(claude, capture(claude, 'working-with-statusline'))?.reply).toMatch(/through\.$/);
  expect(readExchange(claude, capture(claude, 'api-error'))).toEqual({
    prompt: 'Fail please [[err]]',
    reply: '',
  });
  expect(readExchange(claude, capture(claude, 'ready-first-run'))).toBeNull();
});
