const SAVE_AS_UTF8 = 'save it as UTF-8, and not as UTF-16 or in a legacy encoding';

/** The text of a file that a person wrote, less its byte-order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name}: is not UTF-8; ${SAVE_AS_UTF8}.`);
  }
  // UTF-16 with no byte-order mark can pass for UTF-8 with a NUL after each letter, and would read as empty.
  if (text.includes('\0')) throw new Error(`${name}: holds the character U+0000; ${SAVE_AS_UTF8}.`);
  return text;
}

/** With no byte-order mark, and LF for each line end. */
export function withPlainLines(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}
