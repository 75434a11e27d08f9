import { z } from 'zod';
import { Choice } from '../choice.js';
import { WorkerEvent } from '../event.js';
import { idOf } from '../ids.js';
import { Mode, ModeReading } from '../modes.js';
import { SessionStatus } from '../session.js';
import { AgentText } from '../text.js';
import { ReplySource, TurnState } from '../turn.js';
import { CallOutcome } from './calls.js';

export const PaneState = z.object({
  status: SessionStatus.exclude(['queued', 'ended']),
  detail: AgentText.nullable(),
  mode: ModeReading,
  modeTarget: Mode.nullable(),
  resetsAt: z.iso.datetime().nullable(),
  screen: AgentText.nullable(),
  /** The composer holds text that a person typed. */
  draft: z.boolean(),
  background: AgentText.nullable(),
  choice: Choice.nullable(),
});
export type PaneState = z.infer<typeof PaneState>;

/** A pane of which nothing is known. */
export const BLANK_PANE = {
  detail: null,
  mode: 'unknown',
  modeTarget: null,
  resetsAt: null,
  screen: null,
  draft: false,
  background: null,
  choice: null,
} as const satisfies Omit<PaneState, 'status'>;

export const TurnProgress = z.object({
  state: TurnState.exclude(['queued', 'dispatched']),
  reply: AgentText.optional(),
  replySource: ReplySource.optional(),
  reason: AgentText.optional(),
});
export type TurnProgress = z.infer<typeof TurnProgress>;

const sessionId = idOf('session');
const turnId = idOf('turn');

export const UplinkRecord = z.discriminatedUnion('type', [
  z.object({ type: z.literal('result'), callId: idOf('call'), outcome: CallOutcome }),
  z.object({ type: z.literal('pane'), sessionId, state: PaneState }),
  z.object({ type: z.literal('turn'), sessionId, turnId, progress: TurnProgress }),
  /** A person submitted a prompt in the pane itself. */
  z.object({ type: z.literal('typed'), sessionId, turnId, text: AgentText }),
  z.object({ type: z.literal('event'), sessionId, event: WorkerEvent }),
]);
export type UplinkRecord = z.infer<typeof UplinkRecord>;

export const MAX_UPLINK_RECORDS = 500;

/** Records stay unread here, so that one bad record cannot refuse the good ones around it. */
export const UplinkBatch = z.object({
  records: z
    .array(z.object({ seq: z.int().positive(), record: z.unknown() }))
    .min(1)
    .max(MAX_UPLINK_RECORDS)
    .refine((all) => all.every(({ seq }, at) => seq > (all[at - 1]?.seq ?? 0)), 'must rise by seq'),
});
export type UplinkBatch = z.infer<typeof UplinkBatch>;

export const UplinkAck = z.object({
  acknowledged: z.int().describe('Every record up to this number is stored or set aside'),
  setAside: z.array(z.object({ seq: z.int(), reason: z.string() })),
});
export type UplinkAck = z.infer<typeof UplinkAck>;

/** An event that only adds to a timeline. Nothing waits for one, so remarks travel and are stored in bulk. */
export type Remark = Extract<UplinkRecord, { type: 'event' }>;

export function isRemark(record: UplinkRecord): boolean {
  if (record.type !== 'event') return false;
  const { event } = record;
  return event.kind === 'log' || (event.kind === 'driver' && ['text', 'action'].includes(event.event.type));
}
