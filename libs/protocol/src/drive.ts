import { z } from 'zod';
import { ReportedApp } from './link/apps.js';
import { Verdict } from './link/drive-link.js';
import { Applied, Ignored } from './link/drive-spec.js';
import { Step, StepOutcome } from './link/tool-session.js';
import { PageSize, WaitSeconds } from './query.js';
import { AgentText, Line, Name } from './text.js';

export const StartDrive = z.strictObject({
  goal: AgentText.trim().max(10_000).optional(),
  spec: z.unknown().optional().describe('Read field by field. The answer says what was ignored'),
  plan: Name.optional().describe('One of your saved plans, in place of `spec.plan`'),
  machine: Name.optional(),
  session: Name.optional().describe("Drive this session's preview"),
  app: Line.optional().describe('The key or name of an app that a worker has reported'),
  tool: Name.optional().describe('The agent that pursues a goal in `local` mode'),
});
export type StartDrive = z.infer<typeof StartDrive>;

export const Drive = z
  .object({
    id: z.string(),
    goal: z.string(),
    state: z.enum(['queued', 'running', 'ended']),
    verdict: Verdict.nullable(),
    ok: z.boolean().nullable().describe('It ran to its end, whatever it found'),
    summary: z.string().nullable(),
    applied: Applied.nullable(),
    ignored: z.array(Ignored),
    url: z.string().nullable(),
    record: z.boolean(),
    filmed: z.boolean(),
    takesCalls: z.boolean().describe('It has no plan, and has not been told to end'),
    machine: z.string(),
    author: z.string(),
    sessionId: z.string().nullable().describe('The session whose preview it drives'),
    driverId: z.string().nullable().describe('The session whose agent acts in it'),
    mayControl: z.boolean(),
    createdAt: z.iso.datetime(),
    endedAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'Drive' });
export type Drive = z.infer<typeof Drive>;

export const DriveStep = Step.extend({
  seq: z.int(),
  ...StepOutcome.shape,
  ok: z.boolean().nullable().describe('Null until it has run'),
  ms: z.number().nullable(),
}).meta({ id: 'DriveStep' });
export type DriveStep = z.infer<typeof DriveStep>;

export const EndDrive = z.strictObject({ goalMet: z.boolean(), summary: AgentText.max(10_000).optional() });
export type EndDrive = z.infer<typeof EndDrive>;

export const DriveWait = z.strictObject({ wait: WaitSeconds.optional() });
export type DriveWait = z.infer<typeof DriveWait>;

export const DriveQuery = z.strictObject({
  session: Name.optional(),
  before: Line.optional().describe('The id of the last drive on the page before'),
  limit: PageSize,
});
export type DriveQuery = z.infer<typeof DriveQuery>;

export const StepQuery = z.strictObject({
  after: z.coerce.number().int().min(-1).max(1e6).default(-1).describe('Page on from this `seq`'),
  limit: PageSize,
});
export type StepQuery = z.infer<typeof StepQuery>;

export const LatestFrame = z.object({
  jpeg: z.string().nullable().describe('In base64. It is kept for a minute'),
});
export type LatestFrame = z.infer<typeof LatestFrame>;

export const App = ReportedApp.extend({
  machine: z.string(),
  coverage: z.int().describe('How much of the page a drive can see, as a percentage'),
}).meta({ id: 'App' });
export type App = z.infer<typeof App>;
