import { sessionName } from '../names.js';

/** The argv that attaches a person's terminal to one agent's own session. */
export function attachCommand(socket: string, paneId: string): string[] {
  // With TMUX set, tmux refuses as nested any terminal that reuses the device name of one of our dead panes.
  const tmux = ['env', '-u', 'TMUX', 'tmux'];
  // -N starts no server where ours is gone, and -E keeps the person's variables out of the session.
  return [...tmux, '-u', '-N', '-S', socket, 'attach-session', '-E', '-t', `=${sessionName(paneId)}`];
}
