import { expect, test } from '@jest/globals';
import { explainScreen } from '../screen/explain-screen.js';
import { vibeLocal } from './profile.js';

// These screens are made up from the reference values.
test.each([
  ['ctx:4% ❯', 'idle', ''],
  ['ctx:4% ❯ is it done?', 'idle', 'is it done?'],
  ['ctx:4% ❯ go\n  ⠋ Thinking', 'working', 'go\n⠋ Thinking'],
  ['ctx:4% ❯ go\n  Allow? [y/n]', 'unknown', 'go\nAllow? [y/n]'],
  ['ctx:4% ❯ go\nA reply', 'unknown', undefined],
  ['ctx:4% ❯\ndev@demo:~$', 'exited', undefined],
])('%j is %s', (rows, status, typed) => {
  const reading = explainScreen(vibeLocal, { text: `Welcome\n\n${rows}\n`, title: '' });
  expect([reading.status, reading.composer?.text]).toEqual([status, typed]);
});
