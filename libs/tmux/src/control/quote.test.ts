import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { read, useTmux } from '../testing/fixture.js';
import { quote, quoteUnexpanded } from './quote.js';

const tmux = useTmux();

const syntax = fc.constantFrom(
  '"',
  "'",
  '\\',
  '$HOME',
  '${HOME}',
  '~',
  ';',
  '\\;',
  '#',
  '##',
  '#[',
  '#{pid}',
  '#(id)',
  '#H',
  '{',
  '}',
  '%if',
  '%%',
  '-',
  ' ',
  '\n',
  '\r',
  '\t',
  '\x1b',
  '\x7f',
  '7',
  'é',
  '日',
  '🙂',
);
const character = fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }).filter((text) => text !== '\0');
const texts = fc.string({ unit: fc.oneof(syntax, syntax, character), minLength: 1, maxLength: 20 });

function source(line: string) {
  const file = join(tmux.dir, 'commands');
  writeFileSync(file, `${line}\n`);
  tmux.tmux('source-file', file);
}

test('tmux reads any quoted text back as the same text, from a single line', () => {
  const saved = join(tmux.dir, 'saved');
  fc.assert(
    fc.property(texts, (text) => {
      expect(quote(text)).not.toMatch(/[\r\n]/);
      source(`set-buffer -b text -- ${quote(text)} ; save-buffer -b text ${quote(saved)}`);
      expect(read(saved)).toBe(text);
    }),
    { seed: 1, numRuns: 80 },
  );
});

test('text for a format argument survives expansion', () => {
  fc.assert(
    // macOS refuses a file name with an unassigned character in it.
    fc.property(fc.string({ unit: syntax, minLength: 1, maxLength: 20 }), (text) => {
      const file = join(tmux.dir, `file-${text.replaceAll('/', '')}`);
      source(`set-buffer -b text found ; save-buffer -b text ${quoteUnexpanded(file)}`);
      expect(read(file)).toBe('found');
    }),
    { seed: 2, numRuns: 60 },
  );
});

test('a NUL is refused rather than cutting the text short', () => {
  expect(() => quote('a\0b')).toThrow(RangeError);
});
