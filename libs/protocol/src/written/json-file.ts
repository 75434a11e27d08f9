import type { Field } from './faults.js';
import { WrittenFile } from './written-file.js';

/** Far more than a person writes, and far less than overflows the stack of a recursive schema. */
const MOST_DEPTH = 100;

const TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\]]|[^\s{}[\],:]+/g;

interface Place {
  offset: number;
  inside: Map<PropertyKey, Place>;
}

/** Whether some JSON starts with this text. */
function mayStartJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    const { message } = error as Error;
    const position = /at position (\d+)/.exec(message)?.[1];
    return message.startsWith('Unexpected end') || Number(position) >= text.length;
  }
}

/** The parser's message has no position for some faults, and quotes the text, which may hold a password. */
function offsetOfSyntaxFault(text: string): number {
  let [good, bad] = [0, text.trimEnd().length + 1];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (mayStartJson(text.slice(0, middle))) good = middle;
    else bad = middle;
  }
  return good;
}

export class JsonFile extends WrittenFile {
  readonly value: unknown;
  private readonly root: Place = { offset: 0, inside: new Map() };

  constructor(name: string, text: string) {
    super(name, text);
    try {
      this.value = JSON.parse(this.text);
    } catch {
      const message =
        'is not valid JSON; check its commas, brackets and straight double quotes, and remove comments';
      throw this.fault([], message, offsetOfSyntaxFault(this.text));
    }
    const tokens = this.text.matchAll(TOKEN);
    this.locate(tokens, tokens.next().value!, this.root, []);
  }

  protected offsetOf(field: Field): number {
    let place = this.root;
    for (const key of field) {
      if (!place.inside.has(key)) break;
      place = place.inside.get(key)!;
    }
    return place.offset;
  }

  /** Notes where each part of the value that opens with `first` is. */
  private locate(
    tokens: Iterator<RegExpExecArray>,
    [first]: RegExpExecArray,
    place: Place,
    field: Field,
  ): void {
    if (first !== '{' && first !== '[') return;
    if (field.length >= MOST_DEPTH)
      throw this.fault([], `is nested more than ${MOST_DEPTH} deep; flatten it`, place.offset);
    const next = (): RegExpExecArray => tokens.next().value as RegExpExecArray;
    for (let token = next(); token[0] !== '}' && token[0] !== ']'; token = next()) {
      const key = first === '{' ? (JSON.parse(token[0]) as string) : place.inside.size;
      // The parser would keep the last in silence, and so drop a check.
      if (place.inside.has(key)) throw this.fault([...field, key], 'is given twice; keep one', token.index);
      const part: Place = { offset: token.index, inside: new Map() };
      place.inside.set(key, part);
      this.locate(tokens, first === '{' ? next() : token, part, [...field, key]);
    }
  }
}
