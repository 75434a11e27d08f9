import { z } from 'zod';
import { Choice } from './choice.js';
import { ModeReading } from './modes.js';
import { PageSize, Position } from './query.js';
import { SessionStatus } from './session.js';
import { AgentText } from './text.js';
import { TurnState } from './turn.js';

const DriverEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('start'), prompt: AgentText, turnId: AgentText }),
  z.object({ type: z.literal('result'), text: AgentText, turnId: AgentText.optional() }),
  z.object({ type: z.literal('error'), message: AgentText, turnId: AgentText.optional() }),
]);

const Tokens = z.int().nonnegative();

/** Running totals. A tool that gives no price has no `costUsd`. */
export const Usage = z.object({
  inputTokens: Tokens,
  outputTokens: Tokens,
  cacheReadTokens: Tokens,
  cacheCreationTokens: Tokens,
  costUsd: z.number().optional(),
  turns: z.int(),
});
export type Usage = z.infer<typeof Usage>;

/** The events that a worker may put on a timeline. The coordinator writes the rest. */
export const WorkerEvent = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('session-update'), sessionId: AgentText }),
  z.object({ kind: z.literal('driver'), event: DriverEvent }),
  z.object({ kind: z.literal('log'), message: AgentText }),
  z.object({ kind: z.literal('usage'), ...Usage.shape }),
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
    author: AgentText,
  }),
  z.object({
    kind: z.literal('choice-resolved'),
    id: AgentText,
    picked: AgentText,
    label: AgentText,
    by: z.literal('user'),
    author: AgentText,
  }),
]);
export type WorkerEvent = z.infer<typeof WorkerEvent>;

export const TimelineEvent = z
  .discriminatedUnion('kind', [
    ...WorkerEvent.options,
    z.object({ kind: z.literal('session'), driver: z.string(), workspace: z.string(), fake: z.boolean() }),
    z.object({ kind: z.literal('intent'), text: z.string() }),
    z.object({ kind: z.literal('branch'), branch: z.string() }),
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
  limit: PageSize,
});
export type EventQuery = z.infer<typeof EventQuery>;
