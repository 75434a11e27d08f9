import type { z } from 'zod';
import { describeIssues, Refusal } from '#protocol';

export const CLOSE_TRY_LATER = 1013;

/** Reads a client's message, or refuses it with `fix`. */
export function parseMessage<T>(schema: z.ZodType<T>, message: Buffer, fix: string): T {
  let json: unknown;
  try {
    json = JSON.parse(message.toString());
  } catch {
    throw new Refusal('E_MALFORMED', 'The message is not valid JSON.', fix);
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new Refusal('E_INVALID', `${describeIssues(parsed.error.issues)}.`, fix);
}
