import { z } from 'zod';
import { parseJson } from './log.js';

const apiError = z.object({ error: z.object({ message: z.string() }) });

/** For a rejected request some tools record the whole body of the API's response. */
export function readableError(text: string): string {
  const body = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  return parseJson(apiError, body)?.error.message ?? text;
}
