import type { z } from 'zod';
import { withPlainLines } from './decode.js';
import { checkWritten, type Field } from './faults.js';

const LONGEST_KEY_SHOWN = 100;

/** A file of fields that a person wrote. Each error reads `FILE:LINE: FIELD: what is wrong; the fix.` */
export abstract class WrittenFile {
  protected readonly text: string;

  constructor(
    private readonly name: string,
    text: string,
  ) {
    this.text = withPlainLines(text);
  }

  /** Where a field starts. One that the file leaves out is blamed on the nearest one around it. */
  protected abstract offsetOf(field: Field): number;

  /** `under` is where the value stands, when it is only a part of the file. */
  check<T>(schema: z.ZodType<T>, value: unknown, under: Field = []): T {
    const result = checkWritten(schema, value);
    if ('data' in result) return result.data;
    throw this.fault([...under, ...result.field], result.message);
  }

  fault(field: Field, message: string, offset: number = this.offsetOf(field)): Error {
    const line = this.text.slice(0, offset).split('\n').length;
    const path = field.map((key) => String(key).slice(0, LONGEST_KEY_SHOWN)).join('.');
    const shown = path.replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, '\uFFFD');
    return new Error(`${this.name}:${line}: ${shown && `${shown}: `}${message}.`);
  }
}
