import { z } from 'zod';
import { Pattern, RowPattern } from './pattern.js';

export const DialogRule = z.strictObject({
  name: z.string().describe('What `muster explain` calls the rule, and what a patch replaces it by'),
  hint: Pattern.describe("The dialog's last row, which mostly lists its keys"),
  hintRows: z
    .int()
    .min(1)
    .optional()
    .describe(
      'The most rows over which the hint wraps. They are joined, so its pattern must then end in `$`',
    ),
  heading: Pattern.optional().describe(
    'A row that must stand over the options, where the hint is common to several kinds of dialog',
  ),
  onlyOption: z
    .string()
    .min(1)
    .optional()
    .describe('The one option of a dialog that lists none and takes Enter, such as a review of answers'),
  endsInOptions: z
    .boolean()
    .optional()
    .describe("True when the hint's row is also the last row of the options"),
  sides: Pattern.optional().describe(
    'The sides of a box or a gutter, which are blanked. The dialog is the rows at the foot that have them',
  ),
  flush: z
    .boolean()
    .optional()
    .describe(
      "True when the tool starts the dialog's text in the first column, where others have only bullets",
    ),
  notes: z.boolean().optional().describe('True when paragraphs of text may follow numbered options'),
  paragraphs: z
    .strictObject({
      after: Pattern.describe('The row over the first option'),
      before: Pattern.describe('The row under the last option'),
    })
    .optional()
    .describe('For a list in which each paragraph is one option, with its description under it'),
  across: Pattern.optional().describe(
    'For options that share one row: its first group holds them, two or more spaces apart',
  ),
  overComposer: z
    .boolean()
    .optional()
    .describe('True for a dialog that shows over the composer and takes no keys while a draft is there'),
  top: RowPattern.optional().describe(
    "The dialog's first row: the nearest match over the options. Without it, the first row with `sides`",
  ),
  title: z
    .union([
      z.enum(['first-row', 'after-first-row', 'last-paragraph']),
      z.strictObject({ from: Pattern.describe('The title starts at the lowest row that matches') }),
    ])
    .describe('Which of the text over the options is the title'),
  fence: Pattern.optional().describe(
    'The row that the tool draws over and under a command, to set it apart from the notes around it',
  ),
  ignore: Pattern.optional().describe('Rows to pass over, such as a scroll indicator'),
  cursor: z
    .string()
    .length(1)
    .nullable()
    .describe('The character that marks the highlighted option. Null when only its background colour does'),
  numbered: z.boolean().describe('True when the options start with `1.`, `2.` and so on'),
  detail: z
    .enum(['none', 'below', 'beside'])
    .describe("Where an option's description is. With `none`, further rows continue its label"),
});
export type DialogRule = z.infer<typeof DialogRule>;

/** Each pattern must start from text that the tool itself writes. */
export const ShellDialog = z.strictObject({
  title: Pattern.describe('Its title'),
  body: Pattern.describe(
    'Meets the whole body. The group `command` holds the command, or `tail` holds rows that end with it. With neither, it is what the fence holds',
  ),
  allow: Pattern.describe('The label of the option that runs the command once'),
  deny: Pattern.describe('The label of the option that refuses it'),
});
