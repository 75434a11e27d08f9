import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseLinkNotices } from './notices.js';

test('unreadable notices are dropped whole, a bad link is left off, and three are kept', () => {
  const raw = [
    { level: 'shout', text: 'unknown level' },
    { level: 'info', text: ' ' },
    { level: 'info', text: 'x'.repeat(301) },
    { level: 'warn', text: ' a\x1b[2Jb ', url: 'javascript:alert(1)' },
    ...['1', '2', '3'].map((text) => ({ level: 'update', text, url: 'https://example.com/' })),
  ];
  expect(parseLinkNotices(raw)).toEqual([{ level: 'warn', text: 'a [2Jb' }, raw[4], raw[5]]);
});

test('anything at all gives at most three notices, free of control characters', () => {
  const notice = fc.record({
    level: fc.constantFrom('info', 'warn'),
    text: fc.string({ unit: 'binary' }),
    url: fc.anything(),
  });
  fc.assert(
    fc.property(fc.oneof(fc.anything(), fc.array(notice)), (raw) => {
      const notices = parseLinkNotices(raw);
      expect([notices.length <= 3, notices.some(({ text }) => /\p{Cc}/u.test(text))]).toEqual([true, false]);
    }),
    { seed: 1 },
  );
});
