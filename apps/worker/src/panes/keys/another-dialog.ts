import { isDeepStrictEqual } from 'node:util';
import { wordsOf, type View } from '../view.js';

/**
 * Whether the dialog that shows after an answer is not the one that was answered. One that gives way at once to its
 * twin only shows that in the text above it. But a tool also prints there while it drops a key, as gemini does at start.
 */
export function isAnotherDialog(before: View, after: View, mayHaveTwin: boolean): boolean {
  if (wordsOf(before) === wordsOf(after)) return false;
  return mayHaveTwin || !isDeepStrictEqual(before.reading.dialog, after.reading.dialog);
}
