import type { AgentEvent } from './agent-event.js';

export interface ChannelContext {
  /** A private, existing folder for this session. */
  dir: string;
  cwd: string;
  /** The whole environment that the agent gets. */
  env: Record<string, string>;
  userArgs: string[];
}

export interface ChannelPlan {
  args: string[];
  env: Record<string, string>;
  file: string;
}

/** A tool's own event channel, as pure functions. */
export interface Channel {
  plan(context: ChannelContext): ChannelPlan;
  read(line: string): AgentEvent[];
}
