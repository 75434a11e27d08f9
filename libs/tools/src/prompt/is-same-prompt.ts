const NOT_INK = /[\s\p{Default_Ignorable_Code_Point}]+/gu;

/**
 * Whether a tool reports the text that was pasted. White space and invisible characters are left out of it,
 * because tools trim, expand tabs, and wrap the echo in the middle of a word.
 */
export function isSamePrompt(reported: string, pasted: string): boolean {
  return ink(reported) === ink(pasted);
}

function ink(text: string): string {
  return text.replace(NOT_INK, '').normalize();
}
