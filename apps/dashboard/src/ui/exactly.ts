/** Joiners are left alone, since emoji and some scripts need them. */
const UNSEEN = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u200b\u2060\ufeff]/gu;

/** Marks that reorder or hide text are spelt out, so that what a person approves is what they read. */
export function exactly(text: string): string {
  return text.replace(UNSEEN, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
