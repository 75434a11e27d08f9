import type { CommandClient } from '../control/command-client.js';
import { quote } from '../control/quote.js';
import { HUB_SESSION, NAME_OPTION } from '../names.js';
import type { PaneInfo } from '../types.js';
import { EXIT_FORMAT, parseExit } from './exit.js';

export interface Agent {
  info: PaneInfo;
  windowId: string;
  tty: string;
  /** Whether its window is in the hub, where its output can be heard. */
  linked: boolean;
}

const IN_HUB_FORMAT = `#{==:#{session_name},${HUB_SESSION}}`;

export const AGENT_FORMAT = quote(
  `#{pane_id} #{${NAME_OPTION}} #{pane_pid} ${EXIT_FORMAT} #{window_id} #{pane_tty} ${IN_HUB_FORMAT}`,
);

/** tmux prints a pane once for each session that holds it. */
export function parseAgents(lines: string[]): Agent[] {
  const agents = new Map<string, Agent>();
  for (const line of lines) {
    const [id, name, pid, exit = '', windowId, tty = '', inHub] = line.split(' ');
    if (!id || !name || !windowId) continue;
    const linked = inHub === '1' || agents.get(id)?.linked === true;
    agents.set(id, { info: { id, name, pid: Number(pid), exit: parseExit(exit) }, windowId, tty, linked });
  }
  return [...agents.values()];
}

export async function listAgents(commands: CommandClient): Promise<Agent[]> {
  return parseAgents(await commands.run(`list-panes -a -F ${AGENT_FORMAT}`));
}
