import { expect, test } from '@jest/globals';
import { explainScreen } from '../screen/explain-screen.js';
import { antigravity } from './profile.js';

const RULE = '─'.repeat(80);

// These screens are made up from the reference values.
test.each([
  ['? for shortcuts', 'idle unknown'],
  ['? for shortcuts    plan · A model', 'idle plan'],
  ['accept-edits (limited) · A model', 'idle accept-edits'],
  ['a plan for you', 'idle unknown'],
  ['esc to cancel', 'working unknown'],
  ['↑/↓ Navigate', 'unknown unknown'],
  ['? for shortcuts\ndev@demo:~$', 'exited unknown'],
])('with the footer %j it is %s', (footer, expected) => {
  const { status, mode } = explainScreen(antigravity, {
    text: ['Hello', RULE, '>', RULE, footer].join('\n'),
    title: '',
  });
  expect(`${status} ${mode}`).toBe(expected);
});
