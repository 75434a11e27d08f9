import { z } from 'zod';
import { Handoff, HandoffLevel, PrDraft } from '../handoff.js';
import { idOf } from '../ids.js';
import { Settings } from '../settings.js';
import { AgentText, Line, SystemText } from '../text.js';
import { Diff, FileText, LockHolder } from '../workspace.js';

const forSession = z.object({ sessionId: idOf('session') });
const byAuthor = forSession.extend({ author: Line });
const nothing = z.object({});

export const WorktreeWish = z.object({ handoff: HandoffLevel.optional(), cloud: z.boolean() });
export type WorktreeWish = z.infer<typeof WorktreeWish>;

/** What the coordinator needs to know of a session's worktree. */
export const WorktreeFacts = z.object({
  repo: AgentText.nullable(),
  anchor: Line.optional(),
  settings: Settings.omit({ instructions: true, setup: true }).strip(),
});
export type WorktreeFacts = z.infer<typeof WorktreeFacts>;

export const PrWording = PrDraft.extend({
  sessionName: AgentText.optional(),
  /** The title where the agent has given neither that nor a name. */
  fallbackTitle: AgentText,
  ticket: AgentText.optional(),
});
export type PrWording = z.infer<typeof PrWording>;

export const QueueEntry = z.object({ key: Line, text: AgentText, ticket: AgentText.optional() });
export type QueueEntry = z.infer<typeof QueueEntry>;

const FailingCheck = z.object({ name: AgentText, url: AgentText.nullable() });

export const WORKSPACE_CALLS = {
  'workspace.rename': { args: forSession.extend({ name: Line }), result: nothing },
  /** Runs the project's command. Where that passes, it serves the app and gives the plans to drive. */
  'workspace.check': {
    args: forSession,
    result: z.object({ ok: z.boolean(), output: AgentText, plans: z.array(z.string()).default([]) }),
  },
  /** `attempt` tells a repeat after a crash from a later handoff. `merge` says on whose word, if anyone's. */
  'workspace.handoff': {
    args: forSession.extend({
      attempt: Line,
      pr: z.boolean(),
      merge: z.enum(['unready', 'agent', 'person']).optional(),
      wording: PrWording,
    }),
    result: Handoff,
  },
  /**
   * One look at a pull request's checks. Where `merges` is set, it reports any green head but `triedHead`, and
   * merges only the one that is sent back as `mergeHead`. So a look that has waited long merges nothing.
   * A head that Muster did not push is `foreign` whatever its checks say, and by then auto-merge is off.
   */
  'workspace.watch': {
    args: forSession.extend({
      number: z.int(),
      merges: z.boolean(),
      triedHead: Line.optional(),
      mergeHead: Line.optional(),
    }),
    result: z.discriminatedUnion('state', [
      z.object({ state: z.literal('waiting'), why: AgentText.optional() }),
      z.object({ state: z.enum(['merged', 'closed', 'queued']) }),
      z.object({ state: z.enum(['green', 'foreign']), head: Line }),
      z.object({ state: z.literal('refused'), head: Line, error: AgentText }),
      z.object({ state: z.literal('red'), head: Line, failing: z.array(FailingCheck) }),
    ]),
  },
  /** Turns off the auto-merge that Muster has armed, if any. */
  'workspace.disarm': { args: forSession, result: z.object({ wasMerged: z.boolean() }) },
  /** One look for the branch that has grown from the anchor. `wording` is given where a pull request is due. */
  'workspace.adopt': {
    args: forSession.extend({ wording: PrWording.optional() }),
    result: z.object({ waitsFor: AgentText.nullable() }),
  },
  /** Ticks off an entry, and lists the open ones. `repo` is the same on every machine. */
  'workspace.queue': {
    args: forSession.extend({ tick: Line.optional() }),
    result: z.object({ repo: AgentText, ticked: z.boolean(), entries: z.array(QueueEntry) }),
  },
  'workspace.preview': { args: forSession, result: nothing },
  'workspace.unpreview': { args: byAuthor, result: nothing },
  'workspace.diff': { args: forSession.extend({ dir: SystemText }), result: Diff },
  'workspace.read': { args: z.object({ dir: SystemText, path: SystemText }), result: FileText },
  'workspace.lock': { args: byAuthor.extend({ holder: LockHolder, release: z.boolean() }), result: nothing },
  'workspace.remove': {
    args: byAuthor.extend({ force: z.boolean() }),
    result: z.object({ wasPushed: z.boolean() }),
  },
} as const;
