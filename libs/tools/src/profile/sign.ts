import { z } from 'zod';
import { RowPattern } from './pattern.js';

/** The live parts of a screen with a composer, where no reply can put its text. */
const Region = z.enum([
  'title',
  // The nearest row over the composer that starts in the first column, and so with a bullet or a spinner.
  'above',
  // The last few rows with text over the composer. Replies reach here, so a pattern must fix its column.
  'header',
  // The composer's rows; unless styled, only what was typed.
  'composer',
  // The rows under the composer, and the first of them.
  'footer',
  'footer-top',
  // Every row, for a window that is drawn over the rest. A reply can imitate one, so this must only give `unknown`.
  'screen',
]);
export type Region = z.infer<typeof Region>;

export const Sign = RowPattern.extend({
  region: Region.describe(
    'Where to look. `above` is the nearest row over the composer that starts in the first column, and `header` the last five with text',
  ),
});
export type Sign = z.infer<typeof Sign>;

export const StatusRule = Sign.extend({
  name: z.string().describe('What `muster explain` calls the rule, and what a patch replaces it by'),
  status: z.enum(['working', 'unknown', 'idle']).describe('The status that a match gives'),
  untitled: z
    .boolean()
    .optional()
    .describe('True for a weak sign, which counts only in a frame that comes without its title'),
});
