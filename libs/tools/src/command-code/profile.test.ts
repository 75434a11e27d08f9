import { expect, test } from '@jest/globals';
import { readExchange } from '../screen/read-exchange.js';
import { capture } from '../testing/captures.js';
import { PASTES, testDialogs, testPastes, testReadings } from '../testing/readings.js';
import { commandCode } from './profile.js';

testReadings(commandCode, {
  'exited unknown none': ['exited-to-shell', 'killed-80x24'],
  'idle accept-edits empty': ['mode-accept-edits'],
  'idle bypass empty': ['mode-bypass'],
  'idle default empty': [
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
  'idle plan empty': ['mode-plan'],
  'idle unknown draft': [
    'typed',
    'typed-20k-80x24',
    'typed-cjk-80x24',
    'typed-emoji-80x24',
    'typed-imitation-80x24',
    'typed-multiline',
    'typed-paste-placeholder',
    'typed-wrapped-80x24',
  ],
  'idle unknown empty': ['space-80x24'],
  'unknown unknown empty': ['quit-armed-80x24'],
  'unknown unknown none': ['login-dialog', 'picker-120x40'],
  'waiting unknown none': [
    'approval-edit',
    'approval-moved-80x24',
    'approval-shell',
    'approval-tall-80x24',
    'question',
    'question-review',
    'questions-80x24',
    'questions-review-80x24',
    'trust-dialog',
  ],
  'working default empty': ['queued-while-busy', 'working'],
  'working unknown draft': ['working-with-draft-80x24'],
});

testDialogs(commandCode, [
  [
    'approval-moved-80x24',
    'Execute Shell Command',
    [
      'Yes',
      "Yes, don't ask again for this exact command in this project",
      'No, tell Command Code what to do differently',
    ],
    '2',
  ],
  ['trust-dialog', 'Do you trust the files in this folder?', ['Yes, proceed', 'No, exit'], '1'],
  ['question', 'Which database should we use?', ['Postgres', 'SQLite', 'Redis', 'Type something...'], '1'],
  [
    'questions-80x24',
    'Which database should we use for the service that stores all of the customer orders and invoices?',
    ['Postgres', 'SQLite', 'Type something...'],
    '1',
  ],
  ['question-review', '✔ Database | ● Review', ['Submit', 'Cancel'], '1'],
]);

testPastes(commandCode, [
  ['typed-20k-80x24', PASTES.large],
  ['typed-cjk-80x24', PASTES.cjk],
  ['typed-emoji-80x24', PASTES.emoji],
  ['typed-imitation-80x24', PASTES.imitation],
  ['typed-multiline', PASTES.multiline],
  ['typed-wrapped-80x24', PASTES.wrapped],
]);

test('the exchange is the last prompt and its last reply, without furniture', () => {
  expect(readExchange(commandCode, capture(commandCode, 'tool-done'))).toEqual({
    prompt: 'Run it [[sh:printenv > env-cmdc.txt]]',
    reply: 'The tool call is finished.',
  });
  expect(readExchange(commandCode, capture(commandCode, 'reply-done'))?.reply).toMatch(
    /^Step 1: [^]*\n\nStep 10: [a-z ]+\.$/,
  );
  expect(readExchange(commandCode, capture(commandCode, 'api-error'))?.reply).toBe('');
  expect(readExchange(commandCode, capture(commandCode, 'ready'))).toBeNull();
});
