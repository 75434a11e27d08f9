import { z } from 'zod';
import { MAX_PAGE_SIZE, MAX_WAIT_SECONDS } from './plain.js';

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
