import { expect, test } from '@jest/globals';
import { isAnotherDialog } from './another-dialog.js';

const view = (above, title, highlighted = '2') => ({
  frame: { text: `${above}\n${title}` },
  reading: { dialog: { title, highlighted } },
});
const trust = view('Tips', 'Trust this folder?');

test('text that is printed over an open dialog does not close it', () => {
  expect(isAnotherDialog(trust, view('Tips. Skipping agents', 'Trust this folder?'), false)).toBe(false);
  expect(isAnotherDialog(trust, view('Tips 12', 'Trust this folder?'), true)).toBe(false);
});

test('another dialog, a twin with its cursor back at rest, and a twin within a turn are told from it', () => {
  expect(isAnotherDialog(trust, view('Tips', 'Pick a theme'), false)).toBe(true);
  expect(isAnotherDialog(trust, view('Tips. Denied', 'Trust this folder?', '1'), false)).toBe(true);
  expect(isAnotherDialog(trust, view('Tips. Ran it', 'Trust this folder?'), true)).toBe(true);
});
