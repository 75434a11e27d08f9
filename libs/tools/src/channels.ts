import type { Channel } from './channel.js';
import { claudeChannel } from './claude/channel.js';
import { codexChannel } from './codex/channel.js';
import { demoChannel } from './demo/channel.js';

export type ChannelName = 'claude' | 'codex' | 'demo';

/** JSON that only the channel that made it looks into. */
export type ChannelCursor = object;

export const channels: Record<ChannelName, Channel<ChannelCursor>> = {
  claude: claudeChannel,
  codex: codexChannel,
  demo: demoChannel,
};
