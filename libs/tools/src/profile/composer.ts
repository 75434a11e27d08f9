import { z } from 'zod';
import { KeySequence } from './key-sequence.js';
import { Pattern, RowPattern } from './pattern.js';

const PastePlaceholder = z.strictObject({
  pattern: Pattern.describe(
    'Matches it whole. The group `count` holds its size, or else `units` (UTF-16) or `kilobytes`',
  ),
  counts: z.enum(['newlines', 'lines', 'characters']).describe('What `count` counts'),
});

export const ComposerProfile = z.strictObject({
  top: Pattern.nullable().describe('The row over the box. Null when the box starts at its marker'),
  bottom: Pattern.nullable().describe(
    'The row under the box. Null when the box ends with the last row that has text',
  ),
  gutter: Pattern.optional().describe(
    'A bar that opens every row of the box, which then ends upwards where the bar does',
  ),
  labelRows: z
    .int()
    .min(0)
    .optional()
    .describe("How many of the box's last rows are not input. They count as footer"),
  placeholders: z
    .array(RowPattern)
    .optional()
    .describe('A first row that shows a hint or a suggestion, where the tool does not draw those dim'),
  marker: Pattern.describe(
    "What precedes the text on the first row. Any other marker, such as shell mode's, is not a composer",
  ),
  indent: z.int().min(0).describe('The blank columns before the text on later rows'),
  footerRows: z.int().min(0).describe('The most rows that the tool draws under the box'),
  footerAtEdge: z
    .boolean()
    .optional()
    .describe(
      'True when those may start in the first column, which otherwise means that a shell has prompted there',
    ),
  scrolled: RowPattern.optional().describe('Shows, on the top or the first row, that the text has scrolled'),
  fullRows: z
    .int()
    .min(1)
    .optional()
    .describe('For a tool that scrolls with no such sign, the height at which its box stops growing'),
  pastePlaceholder: PastePlaceholder.nullable().describe(
    'What a long paste collapses into. Null when it never does',
  ),
  rewrites: Pattern.optional().describe(
    'A character that the tool may add to a paste or take out of it, and that therefore proves nothing',
  ),
  submitEnterCount: z.int().min(1).describe('How many presses of Enter submit a prompt'),
  enterGapMs: z.int().min(0).describe('The least gap between a paste and its Enter'),
  clear: KeySequence.describe('Empties a composer that holds text. On an empty one it may quit the tool'),
});

export const Guard = z.strictObject({
  pattern: Pattern.describe('A part of a prompt that the tool would act on'),
  replace: z.string().describe('What is typed in its place. `$&` is the matched text'),
});
