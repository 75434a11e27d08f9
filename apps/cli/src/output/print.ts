import type { JsonOption } from '../options.js';

/** What a terminal would obey. Tab and the line endings are text. */
const CONTROLS = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)/g;

function escape(control: string): string {
  return `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Shows control characters instead of sending them. A pipe gets the same, as it often ends in a terminal. */
export function asText(text: string): string {
  return text.replace(CONTROLS, escape);
}

export const COLOUR = /(\x1b\[[\d;:]*m)/;
const HYPERLINK = /\x1b\]8;[^\x1b]*\x1b\\/g;

/** A captured screen, from which colours go to the terminal and no other code does. */
export function withColoursOnly(text: string): string {
  return text
    .replace(HYPERLINK, '')
    .split(COLOUR)
    .map((part, at) => (at % 2 === 1 ? part : asText(part)))
    .join('');
}

export function print(text: string): void {
  process.stdout.write(`${asText(text)}\n`);
}

/** The escapes that `print` adds are JSON's own, so the value is exact. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function printResult<T>({ json }: JsonOption, value: T, describe: (value: T) => string): void {
  if (json) return printJson(value);
  const text = describe(value);
  if (text !== '') print(text);
}

/** For everything that is not the result. */
export function note(text: string): void {
  process.stderr.write(`${asText(text)}\n`);
}
