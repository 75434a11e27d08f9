import { z } from 'zod';

const compiled = new Map<string, RegExp>();

/** Compiles a profile's pattern once. It has no `g` flag, so it carries no state from row to row. */
export function regex(pattern: string): RegExp {
  let result = compiled.get(pattern);
  if (!result) compiled.set(pattern, (result = new RegExp(pattern, 'u')));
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

/** A regular expression in Unicode mode. On a screen it meets one row, without colours or trailing spaces. */
export const Pattern = z.string().min(1).refine(compiles, 'not a valid regular expression');
