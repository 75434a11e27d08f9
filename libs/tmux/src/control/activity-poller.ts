import { setTimeout as delay } from 'node:timers/promises';
import { HUB_SESSION } from '../names.js';
import type { CommandClient } from './command-client.js';
import { quote } from './quote.js';

/** As often as a pane that draws all the time is read anyway. */
const POLL_MS = 50;

/**
 * Whether this server can be asked for its panes' output. tmux 3.2, which Ubuntu 22.04 and RHEL 9 ship, crashes
 * when a pane dies while a control client has yet to be sent what it printed.
 */
export function streamsSafely(version: string): boolean {
  return !/^3\.2[a-z]?$/.test(version);
}

/**
 * Tells which panes draw without taking their output, until the client has gone. tmux gives the time in whole
 * seconds, so a draw is announced again and again for the rest of its second.
 */
export async function pollActivity(
  commands: CommandClient,
  onOutput: (paneId: string) => void,
): Promise<void> {
  for (let since = 0; ; await delay(POLL_MS)) {
    const filter = quote(`#{e|>=:#{window_activity},${since}}`);
    since = Math.floor(Date.now() / 1000);
    const paneIds = await commands
      .run(`list-panes -s -t =${HUB_SESSION}: -f ${filter} -F ${quote('#{pane_id}')}`)
      .catch(() => null);
    if (!paneIds && commands.isGone) return;
    for (const paneId of paneIds ?? []) onOutput(paneId);
  }
}
