/** A control client hears only its own session, so every agent's window is also linked into this one. */
export const HUB_SESSION = 'hub';

/** The pane option that marks an agent and holds its name. A pane split off from it does not inherit it. */
export const NAME_OPTION = '@muster-name';

const SESSION_PREFIX = 'pane-';

/** An agent's own session is named after its pane, because the bare pane id may resolve to the hub. */
export function sessionName(paneId: string): string {
  if (!/^%\d+$/.test(paneId)) throw new RangeError(`${JSON.stringify(paneId)} is not a tmux pane id`);
  return SESSION_PREFIX + paneId.slice(1);
}

/** `sessionName` as a tmux format. */
export const SESSION_NAME_FORMAT = `${SESSION_PREFIX}#{s/%//:pane_id}`;
