export { PaneDeadError, PaneGoneError, PaneInputOffError, TmuxUnavailableError } from './errors.js';
export { GuestTmux, type GuestPane } from './guest/guest-tmux.js';
export { isKeyName } from './panes/keys.js';
export { TmuxServer } from './server.js';
export type { PaneExit, PaneInfo, Snapshot, SpawnRequest, TmuxOptions } from './types.js';
export { tmuxFault, tmuxVersion } from './version.js';
