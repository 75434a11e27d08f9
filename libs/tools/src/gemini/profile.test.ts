import { expect, test } from '@jest/globals';
import { readExchange } from '../screen/read-exchange.js';
import { capture } from '../testing/captures.js';
import { PASTES, testDialogs, testPastes, testReadings } from '../testing/readings.js';
import { gemini } from './profile.js';

testReadings(gemini, {
  'exited unknown none': ['exited-to-shell', 'killed-80x24', 'killed-dialog-100x30'],
  'idle accept-edits empty': ['mode-accept-edits'],
  'idle bypass empty': ['bypass-100x30'],
  'idle default draft': [
    'typed',
    'typed-20k-120x40',
    'typed-emoji-80x24',
    'typed-multiline',
    'typed-oneline-120x40',
    'typed-paste-placeholder',
    'typed-path-120x40',
    'typed-wrapped-80x24',
  ],
  'idle default empty': [
    'no-color-120x40',
    'api-error',
    'approval-denied',
    'imitation-80x24',
    'interrupted',
    'mode-default',
    'ready',
    'reply-done',
    'resumed',
    'space-80x24',
    'tool-done',
  ],
  'idle plan empty': ['mode-plan'],
  'unknown plan empty': ['quit-armed-120x40'],
  'unknown unknown none': ['shell-mode-120x40', 'queued-while-busy'],
  'waiting unknown none': [
    'approval-edit',
    'approval-moved-80x24',
    'approval-shell',
    'approval-tall-80x24',
    'auth-dialog',
    'question',
    'questions-80x24',
    'questions-review-80x24',
    'trust-dialog',
  ],
  'working default draft': ['working-with-draft-80x24'],
  'working default empty': ['working'],
});

testDialogs(gemini, [
  [
    'approval-moved-80x24',
    'Allow execution of [Shell]?',
    ['Allow once', 'Allow for this session', 'No, suggest changes (esc)'],
    '2',
  ],
  [
    'auth-dialog',
    'How would you like to authenticate for this project?',
    ['Sign in with Google', 'Use Gemini API Key', 'Vertex AI'],
    '2',
  ],
  [
    'trust-dialog',
    'Do you trust the files in this folder?',
    ['Trust folder (app)', 'Trust parent folder (demo)', "Don't trust"],
    '1',
  ],
  [
    'questions-80x24',
    'Which database should we use for the service that stores all of the customer orders and invoices?',
    ['Postgres', 'SQLite', 'Enter a custom value'],
    '1',
  ],
  ['questions-review-80x24', 'Review your answers:', ['Submit'], '1'],
]);

testPastes(gemini, [
  ['typed-20k-120x40', PASTES.large],
  ['typed-emoji-80x24', PASTES.emoji],
  ['typed-multiline', PASTES.multiline],
  ['typed-oneline-120x40', 'word and more '.repeat(900)],
  ['typed-path-120x40', '/tmp/sample/gemini/notes.txt'],
  ['typed-wrapped-80x24', PASTES.wrapped],
]);

test('the exchange is the last prompt and its last reply, without furniture', () => {
  expect(readExchange(gemini, capture(gemini, 'tool-done'))).toEqual({
    prompt: 'Run it [[sh:printenv > env-gemini.txt]]',
    reply: 'The tool call is finished.',
  });
  expect(readExchange(gemini, capture(gemini, 'reply-done'))?.reply).toMatch(
    /^Step 1: [^]*\n\nStep 10: [a-z ]+\.$/,
  );
  expect(readExchange(gemini, capture(gemini, 'api-error'))?.reply).toBe('');
  expect(readExchange(gemini, capture(gemini, 'ready'))).toBeNull();
});
