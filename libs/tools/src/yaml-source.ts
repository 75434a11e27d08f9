import { isNode, LineCounter, parseDocument, type Document } from 'yaml';
import type { z } from 'zod';

/** A YAML file that a person wrote. Each error that it throws names the line and the field. */
export class YamlSource {
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    private readonly file: { path: string; text: string },
    private readonly noun: string,
  ) {
    this.document = parseDocument(file.text, { lineCounter: this.lines, prettyErrors: false });
  }

  value(): unknown {
    const [syntax] = this.document.errors;
    if (syntax) throw this.faultAt(syntax.pos[0], syntax.message);
    return this.document.toJS() ?? {};
  }

  /** Less the fields that have no value, as a list has once all its items are commented out. */
  filledIn(): unknown {
    const value = this.value();
    if (typeof value !== 'object' || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value!).filter(([, field]) => field !== null));
  }

  parse<T>(schema: z.ZodType<T>, value: unknown = this.filledIn()): T {
    const { data, error } = schema.safeParse(value);
    if (!error) return data;
    // A misspelt field also makes the right one missing, and is the better thing to report.
    const stranger = error.issues.find((issue) => issue.code === 'unrecognized_keys');
    if (stranger)
      throw this.fault(
        [...stranger.path, stranger.keys[0]!],
        `is not a field of ${this.noun}; check its spelling`,
      );
    throw this.fault(error.issues[0]!.path, error.issues[0]!.message);
  }

  faultAt(offset: number, message: string): Error {
    return new Error(`${this.file.path}:${this.lines.linePos(offset).line}: ${message}`);
  }

  /** A field that the file leaves out is blamed on the nearest one around it. */
  fault(field: PropertyKey[], message: string): Error {
    const nodes = field.map((_, depth) => this.document.getIn(field.slice(0, depth + 1), true));
    const name = field.length > 0 ? `${field.map(String).join('.')}: ` : '';
    return this.faultAt(nodes.findLast(isNode)?.range?.[0] ?? 0, name + message);
  }
}
