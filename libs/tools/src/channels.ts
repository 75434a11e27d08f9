import { demoChannel } from './demo/channel.js';

export const channels = { claude: demoChannel, codex: demoChannel, demo: demoChannel };

export type ChannelName = keyof typeof channels;
