import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { Settings } from '#protocol';
import { parseSettings } from './source.js';

const SEEDED = { seed: 1, numRuns: 300 };
const read = (text) => parseSettings(Buffer.from(text));

test('settings read the same in any script, with a BOM, any line end, blank lines and trailing spaces', () => {
  const words = fc
    .array(fc.constantFrom('npm', 'тест', '試験', 'בדיקה', 'اختبار', 'e\u0301', '#', ':', '!', '*', 'no'), {
      minLength: 1,
    })
    .map((each) => each.join(' '));
  const settings = fc.record({ check: words, deny: fc.array(words), instructions: words, ci: fc.boolean() });
  const end = fc.constantFrom('\n', '\r\n', '\r', '  \r\n\r\n');
  fc.assert(
    fc.property(settings, end, (written, newline) => {
      const text = `\uFEFF# Ours\n${stringify(written, { lineWidth: 0 })}`.replaceAll('\n', newline);
      expect(read(text)).toEqual(Settings.parse(written));
    }),
    SEEDED,
  );
});

test('any text gives settings, or a fault with its line', () => {
  const part = fc.constantFrom(
    ...'check deny ci : - \n [ ] { } * & ! | " # 1 ? , a'.split(' '),
    ' ',
    ': ',
    '\t',
  );
  fc.assert(
    fc.property(fc.array(part, { size: 'medium' }), (parts) => {
      let outcome = 'read';
      try {
        read(parts.join(''));
      } catch (error) {
        outcome = error.message;
      }
      expect(outcome).toMatch(/^read$|^muster\.yaml:\d+: .+\.$/);
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});

test.each([
  ['check_retries: 1', 'check_retries: is not a field; the nearest is checkRetries.'],
  ['lint: npm run lint', 'lint: is not a field; use setup, check, '],
  ['ci: no', 'ci: must be true or false.'],
  ['servePort: "3000"', 'servePort: must be a number, with no quotes.'],
  ['checkRetries: 1.5', 'checkRetries: must be a whole number.'],
  ['timeoutMinutes: 0', 'timeoutMinutes: must be more than 0.'],
  ['deny: git push', 'deny: must be a list.'],
  ['check: true', 'check: must be text; put it in quotes.'],
  ['plans: [a.json]', 'plans: need an app to drive; add `serve`'],
  ['check: ! grep -r TODO src', 'has a value that starts with !; put the value in single quotes.'],
  ['deny: [*.sh]', 'has a value that starts with *; put the value in single quotes.'],
  ['check: echo a: b', 'has a field inside a value'],
  ['check:\u00A0make\nci: true', 'has a no-break or wide space or colon'],
])('%j names its line and the fix', (line, fault) => {
  expect(() => read(`followUp: true\r\n${line}\r\n`)).toThrow(`muster.yaml:2: ${fault}`);
});
