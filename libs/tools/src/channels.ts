import type { Channel } from './channel/channel.js';
import { claudeChannel } from './claude/channel.js';
import { codexChannel } from './codex/channel.js';
import { commandCodeChannel } from './command-code/channel.js';
import { copilotChannel } from './copilot/channel.js';
import { demoChannel } from './demo/channel.js';
import { geminiChannel } from './gemini/channel.js';
import { opencodeChannel } from './opencode/channel.js';
import { qwenChannel } from './qwen/channel.js';

/** JSON that only the channel that made it looks into. */
export type ChannelCursor = object;

const BY_NAME = {
  claude: claudeChannel,
  codex: codexChannel,
  gemini: geminiChannel,
  qwen: qwenChannel,
  copilot: copilotChannel,
  opencode: opencodeChannel,
  'command-code': commandCodeChannel,
  demo: demoChannel,
};
export type ChannelName = keyof typeof BY_NAME;

export const channels: Record<ChannelName, Channel<ChannelCursor>> = BY_NAME;
