import { z } from 'zod';

export const LINK_NOTICE_MAX = 3;
export const LINK_NOTICE_TEXT_MAX = 300;

/** One sentence from the coordinator to the person at a worker. It is shown, and never run. */
export const Notice = z.object({
  level: z.enum(['info', 'warn', 'update']),
  // Too long a text is dropped and not cut, since half a command misleads.
  text: z
    .string()
    .overwrite((text) => text.replace(/\p{Cc}+/gu, ' ').trim())
    .min(1)
    .max(LINK_NOTICE_TEXT_MAX),
  url: z
    .string()
    .max(2000)
    .regex(/^https?:\/\/[^\s\p{Cc}]+$/u)
    .optional()
    .catch(undefined),
});
export type Notice = z.infer<typeof Notice>;

/** Never throws. An unreadable notice is dropped whole. */
export function parseLinkNotices(raw: unknown): Notice[] {
  return (Array.isArray(raw) ? raw : [])
    .flatMap((notice) => Notice.safeParse(notice).data ?? [])
    .slice(0, LINK_NOTICE_MAX);
}
