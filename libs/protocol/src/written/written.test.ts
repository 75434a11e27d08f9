import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parsePlan } from '../plan.js';
import { decodeText } from './decode.js';
import { JsonFile } from './json-file.js';

const SEEDED = { seed: 1, numRuns: 300 };

const planWith = (tool, args) => JSON.stringify({ name: 'A plan', steps: [{ tool, args }] }, null, 2);
const asserting = (that) => planWith('browser.assert', { that });
const clicking = (target) => planWith('browser.act', { action: 'click', target });

test('any text comes back from UTF-8, and none from UTF-16', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.constantFrom('', '\uFEFF'), (words, bom) => {
      const text = `- ${words}`;
      expect(decodeText(Buffer.from(bom + text), 'file')).toBe(text);
      const wide = Buffer.from(bom + text, 'utf16le');
      for (const bytes of [wide, Buffer.from(wide).swap16()])
        expect(() => decodeText(bytes, 'file')).toThrow(/^file: .*save it as UTF-8/);
    }),
    SEEDED,
  );
});

test('any JSON reads the same with a BOM, any line end, blank lines and trailing spaces', () => {
  const end = fc.constantFrom('\n', '\r\n', '\r', ' \t\r\n\r\n');
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), end, (value, newline) => {
      const text = JSON.stringify(value, null, 2);
      expect(new JsonFile('file', `\uFEFF\n${text}\n`.replaceAll('\n', newline)).value).toEqual(
        JSON.parse(text),
      );
    }),
    SEEDED,
  );
});

test('a stray character is blamed on its own line', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.nat(), fc.constantFrom('“', "'", '//', '\u00A0'), (value, pick, stray) => {
      const lines = JSON.stringify(value, null, 2).split('\n');
      const at = pick % lines.length;
      const text = lines.with(at, stray + lines[at]).join('\r\n');
      expect(() => new JsonFile('file', text)).toThrow(`file:${at + 1}: is not valid JSON`);
    }),
    SEEDED,
  );
});

test.each([
  ['{"name": "a",\n"Steps": []}', '2: Steps: is not a field; the nearest is steps.'],
  ['{"nаme": "a"}', '1: nаme: is not a field; the nearest is name, without the character U+0430.'],
  ['{"name": "a",\n"name": "b"}', '2: name: is given twice; keep one.'],
  ['{"name": 7}', '1: name: must be text; put it in quotes.'],
  ['{"name": "a"}', '1: steps: is missing; give a list.'],
  ['{"name": "a", "steps": []}', '1: steps: must not be empty.'],
  ['['.repeat(5000) + ']'.repeat(5000), '1: is nested more than 100 deep; flatten it.'],
  [planWith('browser.asert', {}), '5: steps.0.tool: is not a tool; the nearest is browser.assert.'],
  [planWith('browser.refresh', { hard: true }), '7: steps.0.args.hard: is not a field; remove it.'],
  [
    clicking({ role: 'link', label: 'a' }),
    '10: steps.0.args.target.label: is not a field; use role, name or nth.',
  ],
  [clicking({ testid: 'a' }), '9: steps.0.args.target.testid: is not a field; the nearest is testId.'],
  [clicking({}), '8: steps.0.args.target: needs ref, role, text or testId.'],
  [clicking('Add'), '8: steps.0.args.target: must be a map of fields.'],
  [
    asserting({ not: { text: { contain: 'a' } } }),
    '10: steps.0.args.that.not.text.contain: is not a field; the nearest is contains.',
  ],
  [
    asserting({ text: { equals: 'a' }, route: { equals: '/' } }),
    '11: steps.0.args.that.route: cannot go with the fields beside it; keep one of them.',
  ],
  [
    planWith('flow.replay', { plan: JSON.parse(planWith('browser.navigate', {})) }),
    '12: steps.0.args.plan.steps.0.args.url: is missing; give text.',
  ],
])('fault %# of a plan names its line, its field and the fix', (text, fault) => {
  expect(() => parsePlan(text, 'plan.json')).toThrow(new Error(`plan.json:${fault}`));
});

test('a fault never quotes a value, which may be a password', () => {
  const text = planWith('browser.act', { action: 'hunter2', target: { text: 'Password' } });
  for (const each of [text, text.replace('"hunter2"', 'hunter2')])
    expect(() => parsePlan(each)).toThrow(/^plan:7: (?!.*hunter2)/);
});
