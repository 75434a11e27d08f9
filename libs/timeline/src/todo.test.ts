import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { issueOf, openEntries, tickOff } from './todo.js';

const SEEDED = { seed: 1, numRuns: 500 };
const textsOf = (markdown) => openEntries(markdown).map(({ text }) => text);

const line = fc.oneof(
  fc
    .tuple(
      fc.constantFrom('', '  '),
      fc.constantFrom('- ', '* [ ] ', '1. ', '- [x] '),
      fc.constantFrom('a', 'b', '日本', '', '[c](tickets/c.md)'),
    )
    .map((parts) => parts.join('')),
  fc.constantFrom('', 'Prose', '## Priority 1', '## Priority 2', '# Title', '---'),
);
const file = fc.array(line, { maxLength: 15 }).map((lines) => lines.join('\n'));

test('a BOM, line ends, trailing spaces and direction marks change nothing, and a tick keeps them', () => {
  const dress = fc.tuple(
    fc.constantFrom('', '\uFEFF'),
    fc.constantFrom('', '\u200F'),
    fc.constantFrom('', ' ', '\t', '\u3000'),
    fc.constantFrom('\n', '\r\n', '\r'),
  );
  fc.assert(
    fc.property(file, dress, (text, [bom, mark, space, end]) => {
      const dressed = (plain) =>
        bom +
        plain
          .split('\n')
          .map((each) => mark + each + space + end)
          .join('');
      const entries = openEntries(dressed(text));
      expect(entries).toEqual(openEntries(text));
      expect(entries.map((entry) => tickOff(dressed(text), entry))).toEqual(
        entries.map((entry) => dressed(tickOff(text, entry))),
      );
    }),
    SEEDED,
  );
});

test('the spaces, digits and ticks of other keyboards count', () => {
  const markdown = '- [х] сделано\n- [✓] תוקן\n- e\u0301\n##\u3000Priority ２\n-\u3000[\u3000]\u3000直す\n';
  expect(textsOf(markdown)).toEqual(['直す', 'e\u0301']);
  expect(textsOf(tickOff(markdown, openEntries(markdown)[0]))).toEqual(['e\u0301']);
});

test('ticking an entry off closes it alone, and changes nothing but boxes', () => {
  const withoutBoxes = (text) => text.replace(/\[[ x]\] /g, '');
  fc.assert(
    fc.property(file, fc.nat(), (text, pick) => {
      const entries = openEntries(text);
      fc.pre(entries.length > 0);
      const entry = entries[pick % entries.length];
      const ticked = tickOff(text, entry);
      expect(openEntries(ticked)).toEqual(entries.filter((each) => each !== entry));
      expect(withoutBoxes(ticked)).toBe(withoutBoxes(text));
    }),
    SEEDED,
  );
});

test('priorities run from high to low, and then come the rest', () => {
  expect(
    textsOf('- loose\n## Priority 2\n- two\n## Priority 10\n1. ten\n   with a note\n## Other\n- other'),
  ).toEqual(['ten\n   with a note', 'two', 'loose', 'other']);
});

test('examples, comments, rules and empty items are no entries', () => {
  expect(textsOf('```\n- code\n```\n<!--\n- hidden\n-->\n* * *\n- [ ]\n- [X] done\n- real')).toEqual([
    'real',
  ]);
});

test.each([
  ['[a](tickets/a.md)', 'tickets/a.md'],
  ['[a](<./tickets/a b.md>)', 'tickets/a b.md'],
  ['[a](tickets/../secret.md)', undefined],
  ['[a](tickets/%D1%8F%20b.md)', 'tickets/я b.md'],
  ['[a](tickets/100%.md)', 'tickets/100%.md'],
  ['[a](tickets/%2E%2E/secret.md)', undefined],
  ['[a](docs/a.md)', undefined],
])('the ticket of %s is %s', (link, ticket) => {
  expect(openEntries(`- ${link}`)[0].ticket).toBe(ticket);
});

test.each([
  ['**Issue:** #12', '#12'],
  ['GitHub: https://github.com/acme/app/issues/7', 'acme/app#7'],
  ['Step #3 comes first', undefined],
])('the issue of a ticket that says %s is %s', (words, issue) => {
  expect(issueOf(`# A ticket\n${words}\n`)).toBe(issue);
});

test('an entry with a long list under it is ticked off in one pass', () => {
  const markdown = `- Top\n${'  - [ ] A step\n'.repeat(20_000)}`;
  const began = performance.now();
  expect(tickOff(markdown, openEntries(markdown)[0])).not.toContain('[ ]');
  expect(performance.now() - began).toBeLessThan(3000);
});
