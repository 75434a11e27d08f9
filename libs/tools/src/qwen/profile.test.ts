import { expect, test } from '@jest/globals';
import { readExchange } from '../screen/read-exchange.js';
import { capture } from '../testing/captures.js';
import { PASTES, testDialogs, testPastes, testReadings } from '../testing/readings.js';
import { qwen } from './profile.js';

testReadings(qwen, {
  'exited unknown none': ['exited-to-shell', 'killed-80x24', 'killed-dialog-100x30'],
  'idle accept-edits empty': ['mode-accept-edits'],
  'idle auto empty': ['mode-auto'],
  'idle bypass empty': ['mode-yolo'],
  'idle manual draft': [
    'typed-cursor-at-start-120x40',
    'typed',
    'typed-20k-80x24',
    'typed-cjk-80x24',
    'typed-emoji-80x24',
    'typed-imitation-80x24',
    'typed-multiline',
    'typed-paste-placeholder',
    'typed-path-120x40',
  ],
  'idle manual empty': [
    'suggestion-120x40',
    'api-error',
    'approval-denied',
    'imitation-80x24',
    'mode-default',
    'ready',
    'reply-done',
    'resumed',
    'space-80x24',
    'tool-done',
  ],
  'idle plan empty': ['mode-plan'],
  'idle unknown draft': ['interrupted'],
  'unknown unknown empty': ['quit-armed-120x40'],
  'unknown unknown none': ['shell-mode-120x40', 'loading-80x24', 'picker-120x40'],
  'waiting unknown none': [
    'approval-edit',
    'approval-moved-80x24',
    'approval-shell',
    'approval-tall-80x24',
    'auth-dialog',
    'question',
    'questions-80x24',
    'questions-review-80x24',
    'trust-120x40',
  ],
  'working manual draft': ['working-with-draft-120x40'],
  'working manual empty': ['queued-while-busy', 'working'],
});

testDialogs(qwen, [
  [
    'approval-tall-80x24',
    'Apply this change?',
    ['Yes, allow once', 'Yes, allow always', 'No, suggest changes (esc)'],
    '1',
  ],
  [
    'auth-dialog',
    'Connect a Provider',
    ['Alibaba ModelStudio', 'Third-party Providers', 'Custom Provider'],
    '1',
  ],
  [
    'questions-80x24',
    'Which database should we use for the service that stores all of the customer orders and invoices?',
    ['Postgres', 'SQLite', 'Type something...'],
    '1',
  ],
  ['questions-review-80x24', 'Ready to submit your answers?', ['Submit answers', 'Cancel'], '1'],
  [
    'trust-120x40',
    'Do you trust this folder?',
    ['Trust folder (work)', 'Trust parent folder (sample-folder)', "Don't trust (esc)"],
    '1',
  ],
]);

testPastes(qwen, [
  ['typed-20k-80x24', PASTES.large],
  ['typed-cjk-80x24', PASTES.cjk],
  ['typed-emoji-80x24', PASTES.emoji],
  ['typed-imitation-80x24', PASTES.imitation],
  ['typed-multiline', PASTES.multiline],
  ['typed-path-120x40', '/tmp/sample/qwen/notes.txt'],
]);

test('the exchange is the last prompt and its last reply, without furniture', () => {
  expect(readExchange(qwen, capture(qwen, 'tool-done'))).toEqual({
    prompt: 'Run it [[sh:printenv > env-qwen.txt]]',
    reply: 'The tool call is finished.',
  });
  expect(readExchange(qwen, capture(qwen, 'reply-done'))?.reply).toMatch(
    /^Step 1: [^]*\n\nStep 10: [a-z ]+\.$/,
  );
  expect(readExchange(qwen, capture(qwen, 'api-error'))?.reply).toBe('');
  expect(readExchange(qwen, capture(qwen, 'ready'))).toBeNull();
});
