import { z } from 'zod';
import { idOf } from '../ids.js';
import { Mode } from '../modes.js';
import { ProblemCode } from '../problem.js';
import { Repo } from '../project.js';
import { Environment, PaneAddress } from '../session.js';
import { Controls } from '../steering.js';
import { AgentText, Line, Name, SystemText } from '../text.js';
import { HoldReason } from '../turn.js';
import { WORKSPACE_CALLS, WorktreeFacts, WorktreeWish } from './workspace-calls.js';

const forSession = z.object({ sessionId: idOf('session') });
const forTurn = forSession.extend({ turnId: idOf('turn') });
const launch = z.object({
  tool: Name,
  dir: SystemText.optional(),
  repo: Repo.optional(),
  worktree: WorktreeWish.optional(),
  mode: Mode.optional(),
  /** The session whose agent asks for this one. The new one may be no more permissive. */
  parentId: idOf('session').optional(),
  /** The session has a cap on its cost or its tokens, so its tool must report them. */
  meters: z.enum(['cost', 'tokens']).optional(),
});

const byAuthor = forSession.extend({ author: Line });
const target = z.object({ socket: SystemText, pane: Line, tool: Name.optional() });

const Started = z.object({
  pane: PaneAddress,
  workspace: AgentText,
  branch: AgentText.nullable(),
  worktree: WorktreeFacts.optional(),
  fake: z.boolean(),
  model: AgentText.optional(),
  sessionLink: AgentText.optional(),
  /** Exactly what the agent was given. Absent where its tool has no way to take one. */
  systemPrompt: AgentText.optional(),
  /** The SHA-256 of the credential that the agent was given. */
  agentKeyHash: Line.optional(),
});

/** Everything a worker does for the coordinator: each call's arguments and result. */
export const CALLS = {
  ...WORKSPACE_CALLS,
  /** Whether `pane.start` would work. It changes nothing. */
  'pane.check': { args: launch, result: z.object({}) },
  'pane.start': {
    args: launch.extend({
      ...forSession.shape,
      env: Environment,
      args: z.array(SystemText),
      resumeAfterLimit: z.boolean(),
      /** Start it where and as this other session was started. */
      like: idOf('session').optional(),
    }),
    result: Started,
  },
  /** Whether `pane.resume` would work. */
  'pane.recall': { args: forSession, result: z.object({}) },
  /** Starts the session's next leg, in the same conversation. `orFresh` allows a new one where none was begun. */
  'pane.resume': { args: forSession.extend({ attempt: Line, orFresh: z.boolean() }), result: Started },
  /** Which tool runs in a person's pane, if `pane.adopt` would work. */
  'pane.probe': { args: target, result: z.object({ tool: Name }) },
  'pane.adopt': { args: target.extend(forSession.shape), result: Started },
  /** `choiceId` is the dialog that the sender saw, or null for none. */
  'pane.keys': {
    args: byAuthor.extend({ keys: z.array(Line), choiceId: Line.nullable() }),
    result: z.object({}),
  },
  'pane.controls': { args: forSession, result: Controls },
  'pane.mode': { args: byAuthor.extend({ mode: Mode }), result: z.object({}) },
  'pane.interrupt': { args: byAuthor, result: z.object({}) },
  /** Asks for the state of these sessions, and of their delivered turns, to be reported again. */
  'pane.sync': {
    args: z.object({ sessions: z.array(forSession.extend({ turnIds: z.array(idOf('turn')) })) }),
    result: z.object({}),
  },
  /** Has the worker open its end of a terminal. */
  'pane.attach': { args: forSession.extend({ ticket: Line }), result: z.object({}) },
  /** Takes a person's word that a usage limit is over. */
  'pane.unlimit': { args: byAuthor, result: z.object({}) },
  /** `held` says why nothing was typed. Any other end comes up as a `turn` record before this result. */
  'pane.send': {
    args: forTurn.extend({ text: z.string(), command: z.boolean(), expiresAt: z.number().optional() }),
    result: z.object({ held: HoldReason.nullable() }),
  },
  'pane.cancel': { args: forTurn.extend({ author: Line }), result: z.object({ cancelled: z.boolean() }) },
  'pane.answer': {
    args: byAuthor.extend({ choiceId: Line, optionId: Line, rule: AgentText.optional() }),
    result: z.object({}),
  },
  'pane.capture': {
    args: forSession.extend({ history: z.int().min(0), ansi: z.boolean() }),
    result: z.object({ text: AgentText, title: AgentText }),
  },
  'pane.stop': {
    args: forSession,
    result: z.discriminatedUnion('ok', [
      z.object({ ok: z.literal(true) }),
      z.object({ ok: z.literal(false), reason: z.literal('graceful_exit_timeout') }),
    ]),
  },
} as const;

export type CallTool = keyof typeof CALLS;
export type CallArgs<T extends CallTool> = z.infer<(typeof CALLS)[T]['args']>;
export type CallResult<T extends CallTool> = z.infer<(typeof CALLS)[T]['result']>;

export function isCallTool(tool: string): tool is CallTool {
  return Object.hasOwn(CALLS, tool);
}

export const Call = z.object({
  id: idOf('call'),
  tool: z.string().min(1).max(100),
  args: z.record(z.string(), z.unknown()).default({}),
  /** Epoch milliseconds by the coordinator's clock. A call that has one is never run after it. */
  deadline: z.number().optional(),
});
export type Call = z.infer<typeof Call>;

export const CallOutcome = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), result: z.unknown() }),
  z.object({
    ok: z.literal(false),
    error: z.object({ code: ProblemCode.catch('E_CALL_FAILED'), detail: AgentText, fix: AgentText }),
  }),
]);
export type CallOutcome = z.infer<typeof CallOutcome>;
