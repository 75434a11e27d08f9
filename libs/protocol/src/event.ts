import { z } from 'zod';
import { Choice, PickedBy } from './choice.js';
import { Armed, FollowUpSkip, Handoff, PrDraft, Preview, PullRequest } from './handoff.js';
import { Verdict } from './link/drive-link.js';
import { ModeReading } from './modes.js';
import { PageSize, Position } from './query.js';
import { SessionStatus } from './session.js';
import { AgentText, Line } from './text.js';
import { TurnState } from './turn.js';
import { Usage } from './usage.js';

const DriverEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('start'), prompt: AgentText, turnId: AgentText }),
  z.object({ type: z.literal('text'), text: AgentText }),
  z.object({ type: z.literal('action'), label: AgentText }),
  z.object({ type: z.literal('result'), text: AgentText, turnId: AgentText.optional() }),
  z.object({
    type: z.literal('rate-limit'),
    limit: z.object({ status: AgentText, window: AgentText.optional(), resetsAt: z.number().optional() }),
  }),
  z.object({ type: z.literal('error'), message: AgentText, turnId: AgentText.optional() }),
  z.object({ type: z.literal('notice'), message: AgentText }),
]);

/** The events that a worker may put on a timeline. The coordinator writes the rest. */
export const WorkerEvent = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('session-update'), sessionId: AgentText, sessionLink: AgentText.optional() }),
  z.object({ kind: z.literal('driver'), event: DriverEvent }),
  z.object({ kind: z.literal('log'), message: AgentText }),
  z.object({ kind: z.literal('usage'), ...Usage.shape }),
  z.object({ kind: z.literal('branch'), branch: AgentText }),
  z.object({ kind: z.literal('pull-request'), ...PullRequest.shape }),
  z.object({ kind: z.literal('preview'), ...Preview.shape }),
  z.object({ kind: z.literal('preview-stopped'), detail: AgentText }),
  z.object({ kind: z.literal('browser'), url: AgentText }),
  /** A worker listens on no port. The pictures are at the drive's `frame`. */
  z.object({ kind: z.literal('browser-stream'), driveId: AgentText }),
  z.object({ kind: z.literal('worktree-removed'), detail: AgentText }),
  // What a person is about to do in the pane. The audit log gets each of these too.
  z.object({
    kind: z.literal('keys'),
    keys: z.array(AgentText),
    dialog: z.object({ title: AgentText, body: AgentText }).optional(),
    author: AgentText,
  }),
  z.object({ kind: z.literal('mode'), mode: ModeReading, author: AgentText }),
  z.object({ kind: z.literal('interrupt'), author: AgentText }),
  z.object({ kind: z.literal('unlimit'), author: AgentText }),
  z.object({
    kind: z.literal('answer'),
    id: AgentText,
    title: AgentText,
    body: AgentText,
    picked: AgentText,
    label: AgentText,
    rule: AgentText.optional(),
    author: AgentText,
  }),
  z.object({
    kind: z.literal('choice-resolved'),
    id: AgentText,
    picked: z.union([AgentText, z.array(AgentText)]),
    label: AgentText,
    by: PickedBy,
    author: AgentText,
  }),
]);
export type WorkerEvent = z.infer<typeof WorkerEvent>;

const handoff = { kind: z.literal('handoff') };

export const TimelineEvent = z
  .discriminatedUnion('kind', [
    ...WorkerEvent.options,
    z.object({
      kind: z.literal('session'),
      driver: z.string(),
      workspace: z.string(),
      fake: z.boolean(),
      model: z.string().optional(),
      sessionLink: z.string().optional(),
    }),
    z.object({ kind: z.literal('system-prompt'), text: z.string() }),
    z.object({ kind: z.literal('intent'), text: z.string() }),
    z.object({ kind: z.literal('error'), headline: z.string(), detail: z.string().optional() }),
    z.object({ kind: z.literal('view'), id: z.string(), title: z.string(), markdown: z.string() }),
    z.object({ kind: z.literal('session-name'), name: z.string() }),
    z.object({ kind: z.literal('ready-for-merge') }),
    z.object({ kind: z.literal('open-pr'), ...PrDraft.shape }),
    z.object({
      kind: z.literal('drive'),
      driveId: z.string(),
      goal: z.string(),
      verdict: Verdict.optional(),
      summary: z.string().optional(),
    }),
    z.object({ kind: z.literal('ticket'), path: z.string() }),
    z.object({ kind: z.literal('cloud-anchor'), sha: z.string() }),
    z.object({ kind: z.literal('handoff-armed'), ...Armed.shape }),
    z.object({ kind: z.literal('check'), command: z.string(), ok: z.boolean(), output: z.string() }),
    z.object({
      kind: z.literal('on-before-mergeable'),
      outcome: z.enum(['queued', 'incomplete', 'skipped']),
      reason: FollowUpSkip.optional(),
    }),
    z.discriminatedUnion('outcome', [
      Handoff.options[0].extend(handoff),
      Handoff.options[1].extend(handoff),
      Handoff.options[2].extend(handoff),
    ]),
    z.object({
      kind: z.literal('status'),
      status: SessionStatus,
      mode: ModeReading,
      detail: z.string().optional(),
      draft: z.boolean().optional(),
      background: z.string().optional(),
    }),
    z.object({
      kind: z.literal('turn'),
      turnId: z.string(),
      state: TurnState,
      author: z.string(),
      reason: z.string().optional(),
    }),
    z.object({ kind: z.literal('choice'), ...Choice.shape }),
    z.object({ kind: z.literal('choice-withdrawn'), id: z.string() }),
    z.object({ kind: z.literal('settled') }),
    z.object({
      kind: z.literal('end'),
      ok: z.boolean(),
      stopped: z.boolean().optional(),
      detail: z.string().optional(),
    }),
  ])
  .meta({ id: 'TimelineEvent' });
export type TimelineEvent = z.infer<typeof TimelineEvent>;

export const TimelineEntry = z
  .object({ seq: z.int().describe('From 1, with no gaps'), at: z.iso.datetime(), event: TimelineEvent })
  .meta({ id: 'TimelineEntry' });
export type TimelineEntry = z.infer<typeof TimelineEntry>;

export const EventQuery = z.strictObject({
  after: Position.optional().describe('Page on from this `seq`. Default: the latest events'),
  kind: Line.optional().describe('Only events of this kind'),
  limit: PageSize,
});
export type EventQuery = z.infer<typeof EventQuery>;
