export type { ChannelCursor } from '#tools';
export { ChannelFollower } from './follower.js';
export { prepareChannel, prepareSystemPrompt, type ChannelLaunch } from './prepare.js';
