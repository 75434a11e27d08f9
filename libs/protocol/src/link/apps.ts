import { z } from 'zod';
import { LINK_APP_GAPS_MAX } from '../coverage.js';
import { AgentText, Line } from '../text.js';

/** An app counts as live for this long after a report that lists it. */
export const APP_LIVE_MS = 25_000;

/** Something whose absence has weakened a verdict. */
export const Gap = z.object({ kind: Line, missing: AgentText, fix: AgentText, seenAt: z.iso.datetime() });
export type Gap = z.infer<typeof Gap>;

/** What a page has shown of itself. */
export const Evidence = z.object({
  title: AgentText.optional(),
  stack: z.array(Line).max(20).default([]),
  channels: z.array(Line).max(50).default([]),
  gaps: z.array(Gap).max(LINK_APP_GAPS_MAX).default([]),
  adapters: z.array(Line).max(20).default([]),
  notApplicable: z.array(Line).max(8).default([]),
});
export type Evidence = z.infer<typeof Evidence>;

export const ReportedApp = Evidence.extend({
  key: z.string().regex(/^[0-9a-f]{16}$/),
  name: Line,
  url: AgentText,
  sessionId: Line.optional().describe('The session whose preview it is'),
});
export type ReportedApp = z.infer<typeof ReportedApp>;

export const DevServer = z.object({ url: AgentText, port: z.int() });
export type DevServer = z.infer<typeof DevServer>;

export const HelloFailure = z.object({
  reason: AgentText,
  at: z.iso.datetime(),
  sdkVersion: Line.optional(),
});
export type HelloFailure = z.infer<typeof HelloFailure>;
