import { expect, test } from '@jest/globals';
import { isKeySequenceKeyName, isKeyStep, isLiteralStep, keyStep, literalStep } from './key-sequence.js';

test('a literal that spells a key name is still a literal', () => {
  const steps = [keyStep('Enter', 100), literalStep('Enter')];
  expect(steps.filter(isKeyStep)).toStrictEqual([{ type: 'key', name: 'Enter', delayAfterMs: 100 }]);
  expect(steps.filter(isLiteralStep)).toStrictEqual([{ type: 'literal', text: 'Enter' }]);
});

test('only the control keys are key names', () => {
  expect(['C-c', 'Up', 'enter', '-l', 'Escape'].filter(isKeySequenceKeyName)).toEqual(['C-c', 'Escape']);
});
