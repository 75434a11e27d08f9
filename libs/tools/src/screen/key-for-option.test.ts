import { expect, test } from '@jest/globals';
import { claude } from '../claude/profile.js';
import { keyForOption } from './key-for-option.js';

const options = ['1', '2', '3'].map((id) => ({ id, label: id }));

test.each([
  ['2', '2', { key: 'Enter', confirms: true }],
  ['1', '3', { key: 'Down', confirms: false }],
  ['3', '2', { key: 'Up', confirms: false }],
  ['1', '4', null],
  [null, '1', null],
])('from %s towards %s', (highlighted, wanted, expected) => {
  expect(keyForOption(claude, { title: '', body: '', options, highlighted }, wanted)).toEqual(expected);
});
