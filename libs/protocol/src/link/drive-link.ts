import { z } from 'zod';
import { idOf } from '../ids.js';
import { AgentText } from '../text.js';
import { Applied, Ignored } from './drive-spec.js';

export const Verdict = z.enum(['yes', 'no', 'unknown']);
export type Verdict = z.infer<typeof Verdict>;

export const ClaimedDrive = z.object({
  id: idOf('drive'),
  goal: z.string().catch(''),
  spec: z.unknown(),
  appKey: z.string().optional().catch(undefined),
  appUrl: z.string().optional().catch(undefined),
  /** The session whose preview it may open, and on whose timeline it shows. */
  sessionId: idOf('session').optional().catch(undefined),
  /** That session has finished, so its preview was started after its last change. */
  isFinished: z.boolean().optional().catch(undefined),
});
export type ClaimedDrive = z.infer<typeof ClaimedDrive>;

export const NextDrive = z.object({ drive: ClaimedDrive.nullable() });
export type NextDrive = z.infer<typeof NextDrive>;

export const DriveResult = z.object({
  ok: z.boolean().describe('It ran to its end, whatever it found'),
  summary: AgentText,
  verdict: Verdict.catch('unknown'),
  interrupted: z.boolean().optional().describe('A restart or an outage of Muster itself cut it short'),
  filmed: z.boolean().default(false),
  applied: Applied.optional(),
  ignored: z.array(Ignored).default([]),
  url: AgentText.optional(),
});
export type DriveResult = z.infer<typeof DriveResult>;

export const DriveFrame = z.object({ jpeg: z.base64().max(4_000_000) });
export type DriveFrame = z.infer<typeof DriveFrame>;
