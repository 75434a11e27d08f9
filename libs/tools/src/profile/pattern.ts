import { z } from 'zod';

const compiled = new Map<string, RegExp>();

/** Compiles a profile's pattern once. `g` is for `replace` alone: in a test it carries state from row to row. */
export function regex(pattern: string, flags: 'u' | 'gu' = 'u'): RegExp {
  const key = `${flags}/${pattern}`;
  let result = compiled.get(key);
  if (!result) compiled.set(key, (result = new RegExp(pattern, flags)));
  return result;
}

function compiles(pattern: string): boolean {
  try {
    regex(pattern);
    return true;
  } catch {
    return false;
  }
}

/** A regular expression in Unicode mode. On a screen it meets one row, less its colours and trailing spaces. */
export const Pattern = z
  .string()
  .min(1)
  .refine(
    compiles,
    'is not a valid regular expression; escape each special character that stands for itself, and no other',
  );

/** A pattern that, with `styled`, meets the row's colour codes too: a reply can copy words but not styles. */
export const RowPattern = z.strictObject({
  pattern: Pattern.describe('A regular expression that meets one row, less its colours and trailing spaces'),
  styled: z.boolean().optional().describe("True when it meets the row's colour codes too"),
  plain: Pattern.optional().describe('Takes its place in a capture that has no colours at all'),
});
export type RowPattern = z.infer<typeof RowPattern>;
