import type { CallArgs, CallResult, Mode, PaneState, ReplySource, Usage, WorktreeFacts } from '#protocol';
import type { PromptFacts } from '#timeline';
import { BUILT_IN_PROFILES, type Profile } from '#tools';
import type { Adoption } from './adopt/adopted-host.js';
import type { ChannelCursor } from './channel/index.js';
import type { Limit } from './limit.js';

/** How a session was started, and what it has come to since. It outlasts the pane, so that it can be resumed. */
export interface Launch extends Omit<CallArgs<'pane.start'>, 'sessionId' | 'worktree'> {
  facts?: WorktreeFacts;
  /** Names the resume that began this leg. */
  attempt?: string;
  conversation?: { id: string; transcript?: string };
  wasPrompted?: boolean;
  /** What the system prompt says of the session's worktree. */
  briefing?: Omit<PromptFacts, 'needsCommand'>;
  usage?: Usage;
}

/** The turn that the agent is working on. */
export interface OpenTurn {
  id: string;
  provenBy: ReplySource;
  /** The first letters of its prompt, to know its echo in the conversation by. */
  opening?: string;
  /** The reply that the screen showed to the same prompt, before this turn. */
  replyBefore?: string;
  /** A slash command, which may have no reply. */
  command?: boolean;
  /** Who has had the interrupt keys pressed. */
  interruptedBy?: string;
}

/** What a restarted worker needs to take a pane back. */
export interface PaneRecord {
  sessionId: string;
  tool: string;
  /** A copy of a user's profile, since its file can change or break while the agent runs. */
  profile?: Profile;
  attempt?: string;
  launchedAt: number;
  launch: Omit<CallResult<'pane.start'>, 'pane'>;
  adoption?: Adoption;
  /** Null until tmux has answered the spawn. */
  paneId: string | null;
  cursor: ChannelCursor | null;
  /** The state last reported. */
  state: PaneState | null;
  turn: OpenTurn | null;
  /** The most spaces that probes may have left in an empty composer, where they do not show. */
  probeSpaces?: number;
  modeTarget: Mode | null;
  limit: Limit | null;
  resumeAfterLimit: boolean;
}

export function newPaneRecord(sessionId: string, profile: Profile, launch: PaneRecord['launch']): PaneRecord {
  return {
    sessionId,
    tool: profile.id,
    profile: BUILT_IN_PROFILES.includes(profile) ? undefined : profile,
    launchedAt: Date.now(),
    launch,
    paneId: null,
    cursor: null,
    state: null,
    turn: null,
    modeTarget: null,
    limit: null,
    resumeAfterLimit: false,
  };
}

/** Text that we put into a pane, for as long as the composer may show it or the tool may yet own up to it. */
export interface Paste {
  turnId: string;
  text: string;
  command: boolean;
  /** A digest of the screen before the paste, or null where its last prompt was plainly another one. */
  screenBefore?: string | null;
  replyBefore?: OpenTurn['replyBefore'];
  /**
   * `pasting`: it may be in the composer, and Enter has not been pressed. `entered`: Enter may have been.
   * `shown`: the screen proved the delivery. `left`: its turn is over, and it may still be in the composer.
   */
  phase: 'pasting' | 'entered' | 'shown' | 'left';
}

/** The text of an `unconfirmed` turn, which a late submit can still prove delivered. */
export type Doubt = Pick<Paste, 'turnId' | 'text'>;
