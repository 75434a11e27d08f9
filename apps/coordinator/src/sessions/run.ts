import type {
  Activity,
  Budget,
  Choice,
  HandoffLevel,
  ProblemCode,
  QueueEntry,
  Rules,
  Usage,
  WorktreeFacts,
} from '#protocol';

/** A step of an ending. Only the answer to `callId` moves it on, so a step that was cut short is not heard. */
export interface Closing {
  step: Exclude<Activity, 'answer' | 'queue'>;
  callId?: string;
  check?: 'passed' | 'failed';
  /** The drives that the check waits for. */
  drives?: string[];
  /** The id of the child session, from before it exists. */
  followUp?: string;
  isHandedOff?: boolean;
}

/** Something that the worker is asked to look at again and again. Times are epoch milliseconds. */
export interface Poll {
  until: number;
  /** Absent while a look is under way. */
  nextAt?: number;
  callId?: string;
  looks: number;
  /** What the timeline last said of it. */
  said?: string;
}

export interface Watch extends Poll {
  number: number;
  /** False where the host is the one that will merge it, or nobody is. */
  merges: boolean;
  /** Someone else has pushed to it. */
  isWithheld?: boolean;
  triedHead?: string;
}

/** A session's way through `TODO_AGENTS.md`. */
interface QueueRun {
  /** The entries that this session has taken. */
  keys: string[];
  /** The entry on offer, and once it is taken, its turn. */
  entry?: QueueEntry & { repo: string; turnId?: string };
  callId?: string;
  failedTicks: number;
  isOver?: boolean;
  /** Why the file could not be read. */
  fault?: string;
}

/** What a session was asked to do besides its turns, and how far it has got. */
export interface Run {
  /** Each overrides the repository's setting. */
  asked?: { worktree?: boolean; handoff?: HandoffLevel; followUp?: boolean; fixCi?: boolean };
  worktree?: WorktreeFacts;
  startFault?: ProblemCode;

  autopilot?: 'countdown' | 'at-once';
  question?: Choice & { from: 'agent' | 'queue' };
  questionsInRow?: number;
  /** An answer, which goes ahead of the turns that were queued before it. */
  firstTurn?: string;
  rules?: Rules;
  /** The last dialog that the rules were held against, and the call that answers it. */
  ruling?: { choiceId: string; callId?: string };
  /** Digests of the latest errors. */
  errors?: string[];
  /** The trouble that a notification has gone out for. */
  toldTrouble?: string;
  /** Someone asked for the ending that is under way, so it is no news. */
  isStopAsked?: boolean;

  budget?: Budget;
  /** Where the caps count from. */
  allowance?: { since: number; usage: Usage; turns: number };
  usage?: { tool?: Usage; signalled?: Usage };

  queueRun?: QueueRun;
  closing?: Closing;
  failedChecks?: number;
  /** It is its parent's follow-up step. */
  followsUp?: boolean;
  watch?: Watch;
  /** The head commits of one pull request whose red checks went back to the agent. */
  fixes?: { number: number; heads: string[] };
  /** The prompt of a fix that waits for room on the machine. */
  fix?: string;
  adoption?: Poll & { opensPr: boolean };
}

export function activityOf(
  { closing, ruling, question, queueRun }: Run,
  hasDialog: boolean,
): Activity | null {
  if (closing) return closing.step;
  if (hasDialog ? ruling?.callId : question?.autoAcceptAt) return 'answer';
  return queueRun?.callId ? 'queue' : null;
}

export function isInQueueRun({ queueRun }: Run): boolean {
  return !!queueRun && !queueRun.isOver;
}

/** The owner's and the project's. */
export function rulesOf({ rules, worktree }: Run): Rules {
  return {
    allow: [...(rules?.allow ?? []), ...(worktree?.settings.allow ?? [])],
    deny: [...(rules?.deny ?? []), ...(worktree?.settings.deny ?? [])],
  };
}
