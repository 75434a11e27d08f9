import { expect, test } from '@jest/globals';
import { claude } from '../claude/profile.js';
import { capture } from '../testing/captures.js';
import { explainScreen } from './explain-screen.js';
import { readLiveness } from './read-liveness.js';

const LONG_PROMPT = 'dev@build-box-17:~/src/a-project/with/a/deep/path$';

test.each([
  [`bye\n${LONG_PROMPT} \n\n`, `shell prompt detected: ${LONG_PROMPT}`],
  ['dev@mac app %', 'shell prompt detected: dev@mac app %'],
  ['[dev@box app]$', 'shell prompt detected: [dev@box app]$'],
  ['bash-5.2#', 'shell prompt ending detected: bash-5.2#'],
  [`❯ old\n${'output\n'.repeat(12)}$`, 'shell prompt ending detected: $'],
  ['Error: Claude Code cannot start\nmore', 'error pattern: ^Error:.*Claude Code'],
])('%j has exited', (text, reason) => {
  expect(readLiveness(claude, text)).toEqual({ alive: false, reason });
});

test.each([
  null,
  '',
  '❯ it costs 5$',
  'context left 12%',
  `${'x'.repeat(39)}$`,
  'a screen that nobody knows',
])('%j is alive', (text) => {
  expect(readLiveness(claude, text)).toEqual({ alive: true });
});

test('a profile may count an unreadable pane as exited', () => {
  const profile = { ...claude, liveness: { ...claude.liveness, unreadableIsExited: true } };
  expect([readLiveness(profile, null), readLiveness(profile, '\n')]).toEqual([
    { alive: false, reason: 'capture error' },
    { alive: false, reason: 'empty output' },
  ]);
});

test('a tool that is started again under its killed self is read as it is now', () => {
  const text = `❯ Killed\ndev@demo:~$ claude\n${capture(claude, 'ready').text}`;
  expect(explainScreen(claude, { text, title: '' }).status).toBe('idle');
});

test('the command that started a tool is no sign of its exit', () => {
  expect(explainScreen(claude, { text: 'dev@demo:~$ claude\nloading', title: '' }).status).toBe('unknown');
});
