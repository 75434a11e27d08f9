import { HIDDEN } from '#protocol';
import { CUT } from '../page-api.js';

const MAX_SECRETS = 1000;
const MAX_SECRET_CHARACTERS = 1000;

/** A shorter secret is blanked only where it stands alone, or little text would be left. */
export const SHORT_SECRET = 4;

const MAX_TEXT = 8000;
const MAX_RESULT_CHARACTERS = 100_000;
const MAX_DEPTH = 20;

const SECRET_NAME =
  '(?:password|passwd|passphrase|pwd|secret|token|cookies?|authorization|api[-_]?key|session[-_]?id)';
const SECRET_KEY = new RegExp(`${SECRET_NAME}$`, 'i');
const SECRET_PARAMETER = new RegExp(`([?&#][\\w.%-]{0,40}${SECRET_NAME}=)[^&#\\s"]+`, 'gi');
const URL_CREDENTIALS = /(:\/\/)[^\s/@"]{1,500}@/g;

export function isSecretName(name: string): boolean {
  return SECRET_KEY.test(name);
}

export function clip(text: string, most: number): string {
  return (text.length > most ? `${text.slice(0, most - 1)}…` : text).replaceAll('\0', '').toWellFormed();
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Matches the character as it is, and as a URL or JSON would have it. */
function spellings(character: string): string {
  if (/[a-z0-9]/i.test(character)) return character;
  const hex = Buffer.from(character).toString('hex');
  const encoded = [hex, hex.toUpperCase()].flatMap((digits) =>
    ['%25$&', '%$&'].map((form) => digits.replace(/../g, form)),
  );
  const plus = character === ' ' ? ['+', '%2B'] : [];
  const all = new Set([...encoded, ...plus, JSON.stringify(character).slice(1, -1), character]);
  return `(?:${[...all].map(literal).join('|')})`;
}

function patternOf(secret: string): string {
  const spelled = Array.from(secret, spellings).join('');
  if (secret.length < SHORT_SECRET) return `(?<![A-Za-z0-9])${spelled}(?![A-Za-z0-9])`;
  return `${spelled}|${literal(Buffer.from(secret).toString('base64').replace(/=+$/, ''))}`;
}

/** The passwords, cookies and auth headers that a drive has met. They are blanked wherever they turn up. */
export class Secrets {
  private readonly passwords = new Set<string>();
  private readonly tokens = new Set<string>();
  private patterns?: RegExp[];

  addPassword(value: string): void {
    // The second is how a page shows it.
    for (const form of [value, value.replace(/\s+/g, ' ').trim()]) this.add(this.passwords, form);
  }

  hasPassword(value: string): boolean {
    return this.passwords.has(value.slice(0, MAX_SECRET_CHARACTERS));
  }

  /** Kept apart, so that a cookie that keeps changing pushes no password out. */
  addToken(value: string): void {
    this.add(this.tokens, value);
  }

  blank(text: string): string {
    this.patterns ??= [...this.passwords, ...this.tokens]
      .sort((a, b) => b.length - a.length)
      .map((secret) => new RegExp(patternOf(secret), 'g'));
    // Split, so that no secret is looked for in the mark that another has left.
    const pieces = this.patterns.reduce(
      (parts, pattern) => parts.flatMap((part) => part.split(pattern)),
      text.split(HIDDEN),
    );
    return pieces.join(HIDDEN).replace(SECRET_PARAMETER, `$1${HIDDEN}`).replace(URL_CREDENTIALS, '$1');
  }

  /** Blanked before it is cut, since half a secret would not be recognised. */
  excerpt(text: string, most: number): string {
    return clip(this.blank(text), most);
  }

  /** A copy that may leave the machine: blanked, and of bounded size. */
  clean(root: unknown): unknown {
    let left = MAX_RESULT_CHARACTERS;
    const copy = (value: unknown, depth: number): unknown => {
      if (left <= 0 || depth > MAX_DEPTH) return CUT;
      if (typeof value === 'string') {
        const text = this.excerpt(value, MAX_TEXT);
        left -= text.length + 3;
        return text;
      }
      left -= 8;
      if (typeof value !== 'object' || value === null) return value;
      const entries: [string, unknown][] = [];
      for (const [key, each] of Object.entries(value).filter(([, each]) => each !== undefined)) {
        const isLast = left <= 0;
        left -= Math.min(key.length, 200);
        entries.push([clip(key, 200), copy(each, depth + 1)]);
        if (isLast) break;
      }
      return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
    };
    return copy(root, 0);
  }

  /** For data that the app has shaped, where a key may name a secret or be one. */
  blankFields(value: unknown): unknown {
    if (typeof value === 'number' && this.passwords.has(String(value))) return HIDDEN;
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((each) => this.blankFields(each));
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [
        this.blank(key),
        isSecretName(key) && each && each !== true ? HIDDEN : this.blankFields(each),
      ]),
    );
  }

  private add(known: Set<string>, value: string): void {
    const secret = value.slice(0, MAX_SECRET_CHARACTERS);
    if (secret.trim() === '' || known.has(secret)) return;
    known.add(secret);
    if (known.size > MAX_SECRETS) known.delete(known.values().next().value!);
    this.patterns = undefined;
  }
}
