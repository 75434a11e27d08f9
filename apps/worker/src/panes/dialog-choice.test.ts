import { expect, test } from '@jest/globals';
import type { Dialog } from '#tools';
import { choiceFor } from './dialog-choice.js';

const options = ['Yes', 'No'].map((label, at) => ({ id: String(at + 1), label }));
const dialog: Dialog = { title: 'Run it?', body: 'echo a\nls', options, highlighted: '1' };
const about = (command: string) => ({ command, allow: '1', deny: '2' });
const known = choiceFor(dialog, about('echo a ls'), null)!;

test('a choice keeps its id when its command comes late', () => {
  const bare = choiceFor(dialog, 'unknown', null)!;
  expect(bare.permission).toBeUndefined();
  expect(choiceFor(dialog, about('echo a ls'), bare)).toEqual({ ...bare, permission: about('echo a ls') });
});

test('a choice stays as it is when the channel hears of the answer before the screen shows it', () => {
  expect(choiceFor(dialog, 'unknown', known)).toBe(known);
});

test.each([
  ['is put in doubt', dialog, 'doubtful', undefined],
  ['turns out to be another', dialog, about('echo a\nls'), about('echo a\nls')],
  ['belongs to the dialog before', { ...dialog, body: 'rm a' }, 'unknown', undefined],
] as const)('an answer goes stale when its command %s', (_when, shown, reading, permission) => {
  const next = choiceFor(shown, reading, known)!;
  expect(next.id).not.toBe(known.id);
  expect(next.permission).toEqual(permission);
});
