import { expect, test } from '@jest/globals';
import { isCheapMarkdown } from './markdown-cost.js';

test.each([
  ['a run of stars', `${'*'.repeat(7900)}a${'*'.repeat(7900)}`],
  ['nested strikes', '~a '.repeat(2600) + 'a~ '.repeat(2600)],
  ['nested lists', `${'- '.repeat(7900)}a`],
  ['a wide table of short rows', `${'|a'.repeat(600)}\r${'|-'.repeat(600)}\r${'a\r'.repeat(600)}`],
])('%s is too costly', (_name, text) => expect(isCheapMarkdown(text)).toBe(false));

test.each([
  ['a long list', '- **Fix:** `snake_case` in [a file](https://example.com)\n'.repeat(250)],
  ['a long table', `| a | b | c |\n|-|-|-|\n${'| **one** | two | three |\n'.repeat(200)}`],
])('%s is not', (_name, text) => expect(isCheapMarkdown(text)).toBe(true));
