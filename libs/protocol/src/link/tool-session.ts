import { z } from 'zod';
import { BROWSER_TOOLS } from './browser-tools.js';
import { AgentText, Line } from '../text.js';
import { Applied, Ignored } from './drive-spec.js';

/** A worker holds to these whatever it is told. */
export const TOOL_SESSION_LIMITS = {
  MAX_CALLS: 1000,
  MAX_BATCH: 25,
  RETRIES: 4,
  RETRY_BASE_MS: 500,
  IDLE_MS: 10 * 60_000,
} as const;

export function sessionAskRetryable(status: number): boolean {
  return status >= 500 || status === 429 || status === 408;
}

export const Step = z.object({
  tool: z.string().min(1).max(100),
  args: z.record(z.string(), z.unknown()).default({}),
});
export type Step = z.infer<typeof Step>;

/** What stands in for a secret. */
export const HIDDEN = '[hidden]';

/** Of an action's arguments, only these words are never typed into a field. */
function isPlain(name: string, { action }: Step['args']): boolean {
  return name === 'action' || name === 'key' || (name === 'value' && action === 'select');
}

/**
 * Hides all that the step would type, in a plan that it holds too. Only the page can tell what is a password, and a
 * mistaken step may have it under any name.
 */
export function hideTyped(step: Step): Step {
  function hide(this: { tool?: unknown }, key: string, value: unknown): unknown {
    const mayType =
      this.tool === 'browser.act' ||
      (this.tool !== 'flow.replay' && !Object.hasOwn(BROWSER_TOOLS, String(this.tool)));
    if (key !== 'args' || !mayType || typeof value !== 'object' || !value) return value;
    const args = value as Step['args'];
    const isText = (name: string): boolean => name === 'value' || typeof args[name] === 'string';
    return Object.fromEntries(
      Object.keys(args).map((name) => [name, isText(name) && !isPlain(name, args) ? HIDDEN : args[name]]),
    );
  }
  return JSON.parse(JSON.stringify(step, hide)) as Step;
}

export const DriveCall = Step.extend({ seq: z.int().min(0) });
export type DriveCall = z.infer<typeof DriveCall>;

export type StepFault =
  | 'check_failed'
  | 'not_found'
  | 'ambiguous'
  | 'timeout'
  | 'action_failed'
  | 'destructive_blocked'
  | 'url_blocked'
  | 'record_off'
  | 'unknown_tool'
  | 'invalid_args'
  | 'page_gone'
  | 'interrupted';

export const StepOutcome = z.object({
  ok: z.boolean(),
  result: z.unknown().optional(),
  error: z.object({ code: Line, detail: AgentText }).optional(),
  /** Its arguments as a plan would have them, where they named a control by a ref. It has no `value`. */
  replay: Step.shape.args.unwrap().optional(),
});
export type StepOutcome = z.infer<typeof StepOutcome>;

/** `step` is the call as it may be kept, with no password in it. It replaces the one that was sent. */
export const CallReport = StepOutcome.extend({
  seq: DriveCall.shape.seq.max(TOOL_SESSION_LIMITS.MAX_CALLS),
  ms: z.number(),
  step: Step.optional(),
});
export type CallReport = z.infer<typeof CallReport>;

export const OfferedTool = z.object({ name: Line, description: AgentText, inputSchema: z.unknown() });
export type OfferedTool = z.infer<typeof OfferedTool>;

/** The first one also says what became of the spec. */
export const Ask = z.object({
  ask: z.int().min(1),
  protocol: z.int().optional(),
  results: z.array(CallReport).max(TOOL_SESSION_LIMITS.MAX_CALLS),
  applied: Applied.optional(),
  ignored: z.array(Ignored).optional(),
  tools: z.array(OfferedTool).optional(),
});
export type Ask = z.infer<typeof Ask>;

/** Why the coordinator says that a drive is done. Without `goalMet`, nobody has judged the goal. */
export const Closure = z.object({
  goalMet: z.boolean().optional(),
  summary: AgentText.optional(),
  stopped: z.boolean().optional(),
});
export type Closure = z.infer<typeof Closure>;

export interface ToolSessionReply<Call = DriveCall> {
  calls: Call[];
  done: boolean;
  closure?: Closure;
}

const Envelope = z.object({
  calls: z.array(z.unknown()),
  done: z.boolean().default(false),
  closure: Closure.optional().catch(undefined),
});

/**
 * Reads a job, or the answer to an ask. It never throws: an unreadable reply is done, and an unreadable call is
 * dropped. An empty list that is not done means "wait for the queue".
 */
export function parseToolSessionReply<Call = DriveCall>(
  raw: unknown,
  schema?: z.ZodType<Call>,
): ToolSessionReply<Call> {
  const envelope = Envelope.safeParse(raw).data;
  if (!envelope || envelope.done) return { calls: [], done: true, closure: envelope?.closure };
  const calls = envelope.calls
    .slice(0, TOOL_SESSION_LIMITS.MAX_BATCH)
    .flatMap((call) => (schema ?? (DriveCall as z.ZodType as z.ZodType<Call>)).safeParse(call).data ?? []);
  return { calls, done: calls.length === 0 && envelope.calls.length > 0 };
}
