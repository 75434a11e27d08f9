import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { MAX_PROMPT_BYTES } from './plain.js';
import { AgentText, Prompt } from './text.js';

const SEEDED = { seed: 1, numRuns: 500 };
const anyUnit = fc.oneof(fc.integer({ min: 0, max: 0xa0 }), fc.integer({ min: 0, max: 0xffff }));
const anyText = fc.array(anyUnit, { maxLength: 6 }).map((units) => String.fromCharCode(...units));

test('an accepted prompt holds nothing that a terminal would take as a key', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(Prompt.safeParse(text).data ?? '').not.toMatch(/(?![\t\n])\p{Cc}|\p{Cs}/u);
    }),
    SEEDED,
  );
});

test('a BOM and CRLF give the same prompt as a clean file', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'grapheme' })), (rest) => {
      const lines = ['first', ...rest];
      expect(Prompt.parse(`\uFEFF${lines.join('\r\n')}`)).toBe(lines.join('\n'));
    }),
    SEEDED,
  );
});

test('the limit counts bytes, after CRLF has become one newline', () => {
  const atLimit = 'é'.repeat(MAX_PROMPT_BYTES / 2 - 1);
  expect([`${atLimit}\r\n\r\n`, `${atLimit}abc`].map((text) => Prompt.safeParse(text).success)).toEqual([
    true,
    false,
  ]);
});

test("an agent's text always becomes something that Postgres can store", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(AgentText.parse(text)).not.toMatch(/\0|\p{Cs}/u);
    }),
    SEEDED,
  );
});
