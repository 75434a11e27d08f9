import { z } from 'zod';
import { MAX_PAGE_SIZE, MAX_WAIT_SECONDS } from './plain.js';
import { Line } from './text.js';

export const PageSize = z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(100);

export const Position = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1);

export const WaitSeconds = z.coerce
  .number()
  .min(0)
  .max(MAX_WAIT_SECONDS)
  .describe('Hold the answer for up to this many seconds. When they pass, the answer is the present state.');

/** Paging for a list that is in the order of its names. */
export const NameQuery = z.strictObject({
  after: Line.optional().describe('The last name on the page before'),
  limit: PageSize,
});
export type NameQuery = z.infer<typeof NameQuery>;
