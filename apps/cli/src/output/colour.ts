const CODES = { bold: 1, red: 31, green: 32, yellow: 33 };

export type Colour = keyof typeof CODES;

/** For stdout. Node's `hasColors` honours NO_COLOR and TERM, and a pipe has none. */
export function paint(colour: Colour, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text;
}
