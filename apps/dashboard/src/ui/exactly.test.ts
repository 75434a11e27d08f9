import { expect, test } from '@jest/globals';
import { exactly } from './exactly.js';

test.each(['001b', '061c', '200b', '202e', '2060', '2066', 'feff'])('U+%s is spelt out', (code) =>
  expect(exactly(`rm${String.fromCharCode(Number.parseInt(code, 16))} a`)).toBe(`rm\\u${code} a`),
);

test('lines, tabs and joined emoji stay as they are', () => {
  const text = 'a\n\tb \u{1f469}\u200d\u{1f4bb}';
  expect(exactly(text)).toBe(text);
});
