export type { ChannelCursor } from '#tools';
export { ChannelFollower } from './follower.js';
export { prepareChannel, prepareSystemPrompt } from './prepare.js';
