import { asText } from '#protocol/plain';
import type { JsonOption } from '../options.js';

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
