export type { ChannelCursor } from '#tools';
export { ChannelFollower } from './follower.js';
export { prepareChannel, type ChannelLaunch } from './prepare.js';
