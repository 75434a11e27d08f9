import { spawnSync } from 'node:child_process';

/** The least that the screen readers hold at. */
const LEAST = { columns: 80, rows: 24 };

interface Size {
  columns: number;
  rows: number;
}

function tmux(socket: string, ...args: string[]): string {
  return spawnSync('tmux', ['-N', '-S', socket, ...args], { encoding: 'utf8' }).stdout ?? '';
}

/**
 * Lets an attached person see the whole pane. A cropped view follows only a visible cursor, and most agents
 * hide theirs. A terminal too small for the readers changes nothing.
 */
export function paneFitter(socket: string, paneId: string): { fit(terminal: Size): void; restore(): void } {
  const [columns, rows] = tmux(socket, 'display', '-p', '-t', paneId, '#{window_width} #{window_height}')
    .trim()
    .split(' ');
  const resize = (x: unknown, y: unknown): void =>
    void tmux(socket, 'resize-window', '-t', paneId, '-x', String(x), '-y', String(y));
  const restore = (): void => resize(columns, rows);
  return {
    restore,
    fit(terminal) {
      if (!(terminal.columns >= LEAST.columns && terminal.rows >= LEAST.rows)) return restore();
      // The status line takes a row.
      resize(terminal.columns, Math.max(LEAST.rows, terminal.rows - 1));
    },
  };
}
