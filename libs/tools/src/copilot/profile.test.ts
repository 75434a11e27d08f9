import { expect, test } from '@jest/globals';
import { readExchange } from '../screen/read-exchange.js';
import { capture } from '../testing/captures.js';
import { PASTES, testDialogs, testPastes, testReadings } from '../testing/readings.js';
import { copilot } from './profile.js';

testReadings(copilot, {
  'idle bypass empty': ['bypass-120x40'],
  'exited unknown none': ['exited-to-shell', 'killed-80x24'],
  'idle autopilot empty': ['mode-autopilot', 'mode-autopilot-80x24'],
  'idle default draft': [
    'typed',
    'typed-20k-80x24',
    'typed-cjk-80x24',
    'typed-emoji-80x24',
    'typed-imitation-80x24',
    'typed-lines40-80x24',
    'typed-multiline',
    'typed-oneline-80x24',
    'typed-paste-placeholder',
  ],
  'idle default empty': [
    'api-error',
    'approval-denied',
    'imitation-80x24',
    'interrupted',
    'mode-interactive',
    'ready',
    'reply-done',
    'resumed',
    'space-80x24',
    'tool-done',
  ],
  'idle plan empty': ['mode-plan'],
  'unknown unknown empty': ['loading-80x24', 'quit-armed-80x24'],
  'unknown unknown none': ['picker-120x40'],
  'waiting unknown none': [
    'approval-edit',
    'approval-moved-80x24',
    'approval-shell',
    'approval-tall-80x24',
    'question',
    'questions-80x24',
    'trust-dialog',
  ],
  'working unknown draft': ['working-with-draft-80x24'],
  'working unknown empty': ['queued-while-busy', 'working'],
});

testDialogs(copilot, [
  [
    'approval-tall-80x24',
    'Do you want to create /tmp/sample/copilot/n.txt?',
    [
      'Yes',
      "Yes, and don't ask again for file operations when in this repo (/tmp/sample/copilot)",
      'No, and tell Copilot what to do differently (Esc to stop)',
    ],
    '1',
  ],
  [
    'trust-dialog',
    'Do you trust the files in this folder?',
    ['Yes', 'Yes, and remember this folder for future sessions', 'No (Esc)'],
    '1',
  ],
  [
    'questions-80x24',
    'Which database should we use for the service that stores all of the customer orders and invoices?',
    ['Postgres', 'SQLite', 'Other (type your answer)'],
    '1',
  ],
]);

testPastes(copilot, [
  ['typed-20k-80x24', PASTES.large],
  ['typed-cjk-80x24', PASTES.cjk],
  ['typed-emoji-80x24', PASTES.emoji],
  ['typed-imitation-80x24', PASTES.imitation],
  ['typed-lines40-80x24', 'l\n'.repeat(39) + 'l'],
  ['typed-multiline', PASTES.multiline],
  ['typed-oneline-80x24', 'x😀 '.repeat(3000)],
]);

test('the exchange is the last prompt and its last reply, without furniture', () => {
  expect(readExchange(copilot, capture(copilot, 'tool-done'))).toEqual({
    prompt: 'Run it [[sh:printenv > env-copilot.txt]]',
    reply: 'The tool call is finished.',
  });
  expect(readExchange(copilot, capture(copilot, 'reply-done'))?.reply).toMatch(
    /^Step 1: [^]*\n\nStep 10: [a-z ]+\.$/,
  );
  expect(readExchange(copilot, capture(copilot, 'api-error'))?.reply).toBe('');
  expect(readExchange(copilot, capture(copilot, 'ready'))).toBeNull();
});
