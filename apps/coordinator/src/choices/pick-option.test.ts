import { expect, test } from '@jest/globals';
import { pickOption } from './pick-option.js';

const choiceOf = (...labels) => ({ options: labels.map((label, at) => ({ id: `${at + 1}`, label })) });
const permission = choiceOf('Yes', 'Yes, and don’t ask again', 'No, and say why');

test.each([
  ['2', '2'],
  [' yes ', '1'],
  ["yes, and don't ask again", '2'],
  ['No', '3'],
])('"%s" picks option %s', (answer, id) => {
  expect(pickOption(permission, answer).id).toBe(id);
});

test('an answer that fits two options, or only part of a word, picks none', () => {
  expect(() => pickOption(choiceOf('Yes, once', 'Yes, always'), 'yes')).toThrow('more than one');
  expect(() => pickOption(choiceOf('Nothing is kept', 'Keep all'), 'no')).toThrow('not one of the options');
});
