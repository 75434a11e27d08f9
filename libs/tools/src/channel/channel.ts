import type { AgentEvent } from './agent-event.js';

/** The launch that a channel is switched on for. */
export interface ChannelContext {
  /** A private, existing folder for this session. */
  dir: string;
  cwd: string;
  /** The whole environment that the agent gets. */
  env: Record<string, string>;
  userArgs: string[];
  /** The conversation that this launch resumes. The caller adds the tool's arguments for that. */
  resumeId?: string;
}

/** What a channel may ask of the machine before a launch. */
export interface PlanHost {
  now: number;
  /** A whole file, or nothing where it cannot be read. */
  text(path: string): string;
  /** A UUID that nobody can guess. */
  randomId(): string;
}

export interface ChannelPlan<Cursor> {
  args: string[];
  env: Record<string, string>;
  /** What to write before the launch, by path. */
  files: Record<string, string>;
  cursor: Cursor;
}

/** What adds a system prompt to a launch. */
export interface PromptPlan {
  args?: string[];
  env?: Record<string, string>;
  files?: Record<string, string>;
  /** The user's arguments, where one of them has been merged with ours. */
  userArgs?: string[];
}

/** Runs the tool's program where the agent will run, with more variables, and gives its output. Throws if it fails. */
export type RunTool = (args: string[], env: Record<string, string>) => Promise<string>;

/** The exact text of a shell command that may be under approval, or null for a call that could hide any command. */
export type PendingCommand = string | null;

export interface ChannelLine {
  text: string;
  /** The byte offset of the next line. */
  end: number;
}

/** A channel's view of the machine. Nothing throws: what cannot be read is empty. */
export interface ChannelHost {
  /** The pane's process. */
  pid: number;
  now: number;
  /** The whole lines from a byte offset on. The channel is read again when the file changes. */
  lines(path: string, offset: number): Iterable<ChannelLine>;
  /** A whole file. The channel is read again when it changes. */
  text(path: string): string;
  /** Milliseconds since the epoch, or 0 for a missing file. */
  modifiedAt(path: string): number;
  /** The files under a folder that changed since a time and contain a string, sorted by path. */
  search(dir: string, since: number, needle: string): string[];
}

export interface ChannelProgress<Cursor> {
  events: AgentEvent[];
  cursor: Cursor;
  /** Every command that a dialog could now be about. One too many is safe, and one too few is not. */
  pending?: PendingCommand[];
  /** The tool is not ready for a prompt, even if it has drawn its composer. */
  isStarting?: boolean;
  /** When to read again even if no file changes. */
  wakeAt?: number;
}

/**
 * A tool's own event channel, with no I/O of its own. The cursor is JSON and is all that a channel
 * remembers, so reading on from a stored one gives exactly the events that came after it.
 */
export interface Channel<Cursor> {
  /** The tool leaves no trace of some interrupts, so only an idle screen ends such a turn. */
  silentInterrupts?: true;
  plan(context: ChannelContext, host: PlanHost): ChannelPlan<Cursor>;
  /** Adds a text to the tool's instructions. Gives nothing where that would displace something of the user's. */
  instruct?(text: string, context: ChannelContext, host: PlanHost): PromptPlan | undefined;
  /** The variables that make the tool ask before it acts, where those depend on its configuration. Throws the reason. */
  makeAsk?(env: ChannelContext['env'], run: RunTool): Promise<Record<string, string>>;
  read(cursor: Cursor, host: ChannelHost): ChannelProgress<Cursor>;
}
