import { expect, test } from '@jest/globals';
import stripAnsi from 'strip-ansi';
import { keyForOption } from '../screen/key-for-option.js';
import { readExchange } from '../screen/read-exchange.js';
import { readScreen } from '../screen/read-screen.js';
import { capture } from '../testing/captures.js';
import { PASTES, testDialogs, testPastes, testReadings } from '../testing/readings.js';
import { opencode } from './profile.js';

testReadings(opencode, {
  'exited unknown none': ['exited-to-shell', 'killed-80x24'],
  'idle bypass empty': ['bypass-160x30'],
  'idle default draft': [
    'typed',
    'typed-20k-80x24',
    'typed-cjk-80x24',
    'typed-emoji-80x24',
    'typed-imitation-80x24',
    'typed-multiline',
    'typed-paste-placeholder',
  ],
  'idle default empty': [
    'api-error',
    'approval-denied',
    'imitation-80x24',
    'interrupted',
    'mode-build',
    'ready',
    'ready-80x24',
    'reply-done',
    'resumed',
    'space-80x24',
    'tool-done',
  ],
  'idle plan empty': ['mode-plan'],
  'unknown default empty': ['help-80x24'],
  'unknown plan empty': ['picker-120x40'],
  'waiting unknown none': [
    'approval-160x30',
    'approval-always-160x30',
    'approval-edit',
    'approval-moved-80x24',
    'approval-shell',
    'approval-tall-80x24',
    'question',
    'questions-moved-80x24',
    'questions-review-80x24',
  ],
  'working default draft': ['working-with-draft-80x24'],
  'working default empty': ['queued-while-busy', 'working'],
});

testDialogs(opencode, [
  ['approval-moved-80x24', '△ Permission required', ['Allow once', 'Allow always', 'Reject'], '2'],
  ['approval-160x30', '△ Permission required', ['Allow once', 'Allow always', 'Reject'], '1'],
  ['approval-always-160x30', '△ Always allow', ['Confirm', 'Cancel'], '1'],
  [
    'questions-moved-80x24',
    'Which database should we use for the service that stores all of the customer orders and invoices?',
    ['Postgres', 'SQLite', 'Type your own answer'],
    '2',
  ],
  ['questions-review-80x24', 'Review', ['Submit'], '1'],
]);

testPastes(opencode, [
  ['typed-20k-80x24', PASTES.large],
  ['typed-cjk-80x24', PASTES.cjk],
  ['typed-emoji-80x24', PASTES.emoji],
  ['typed-imitation-80x24', PASTES.imitation],
  ['typed-multiline', PASTES.multiline],
]);

test('the exchange is the last prompt and its last reply, without furniture', () => {
  expect(readExchange(opencode, capture(opencode, 'tool-done'))).toEqual({
    prompt: expect.stringMatching(/^Run it /),
    reply: 'The tool call is finished.',
  });
  expect(readExchange(opencode, capture(opencode, 'reply-done'))?.reply).toMatch(
    /^Step 1: [^]*\n\nStep 10: [a-z ]+\.$/,
  );
  expect(readExchange(opencode, capture(opencode, 'api-error'))?.reply).toBe('');
  expect(readExchange(opencode, capture(opencode, 'ready'))).toBeNull();
});

test('options that stand side by side are walked sideways', () => {
  const dialog = readScreen(opencode, capture(opencode, 'approval-moved-80x24')).dialog!;
  expect(['1', '2', '3'].map((id) => keyForOption(opencode, dialog, id)?.key)).toEqual([
    'Left',
    'Enter',
    'Right',
  ]);
});

test('with no colours there is no highlight, and so no key', () => {
  const text = stripAnsi(capture(opencode, 'approval-shell').text);
  expect(keyForOption(opencode, readScreen(opencode, { text, title: '' }).dialog!, '1')).toBeNull();
});

test('the side panel is no part of a dialog', () => {
  expect(readScreen(opencode, capture(opencode, 'approval-shell')).dialog?.body).toBe(
    '# Shell command\n$ printenv > env-opencode.txt',
  );
});
