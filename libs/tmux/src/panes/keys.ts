const NAMED_KEYS = new Set([
  ...'Enter Escape Tab BTab Space BSpace'.split(' '),
  ...'Up Down Left Right Home End'.split(' '),
  ...'PageUp PageDown PgUp PgDn PPage NPage Insert IC Delete DC'.split(' '),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
]);

/** One printable character, alone or with Meta, or a character that has a control code. */
const CHARACTER_KEY = /^(?:(?:M-)?[!-~]|C-(?:[a-z@[\\\]^_]|Space))$/;

/** Only the combinations that every terminal can encode. tmux drops others, such as S-Enter, or types their name. */
const MODIFIED_KEY = /^(?:[CMS]-(?:Up|Down|Left|Right|Home|End)|M-(?:Enter|BSpace))$/;

/** Whether tmux sends `name` as one key. It types a name that it does not know as text. */
export function isKeyName(name: string): boolean {
  return NAMED_KEYS.has(name) || CHARACTER_KEY.test(name) || MODIFIED_KEY.test(name);
}

export function requireKeyName(name: string): void {
  if (!isKeyName(name)) throw new RangeError(`${JSON.stringify(name)} is not a key name`);
}

/** An ESC could close a paste's brackets early, and the rest of the text would then act as keys. */
export function requirePasteable(text: string): void {
  if (/[\0\x1b]/.test(text)) throw new RangeError('A paste cannot hold ESC or NUL');
}
