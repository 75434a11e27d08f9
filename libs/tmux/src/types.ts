export interface TmuxOptions {
  socket: string;
  /** Holds a large paste for the moment that tmux takes to read it. */
  scratchDir: string;
  /** The environment the server starts with, which every pane inherits. */
  env: Record<string, string>;
  program?: string;
}

/** Both are null for a process that has closed its terminal but whose end tmux has not yet seen. */
export interface PaneExit {
  code: number | null;
  signal: number | null;
}

export interface PaneInfo {
  /** Such as `%5`. */
  id: string;
  /** The name given to `spawn`. */
  name: string;
  pid: number;
  exit: PaneExit | null;
}

export interface Snapshot {
  /** The visible rows with their colour codes, joined by newlines. */
  text: string;
  title: string;
  columns: number;
  cursor: { x: number; y: number };
  /** Copy mode or another tmux mode covers the pane. */
  inMode: boolean;
  /** Someone has run `select-pane -d`, so tmux drops the pane's input. */
  inputOff: boolean;
  /** tmux stops reading at the exit, so `text` can lack what the program printed in its last instant. */
  exit: PaneExit | null;
}

export interface SpawnRequest {
  /** Lower-case letters, digits and dashes; unique among the server's panes. */
  name: string;
  argv: string[];
  cwd: string;
  /** Added to the server's environment. tmux itself sets TERM, SHELL, TMUX and TMUX_PANE. */
  env: Record<string, string>;
  columns: number;
  rows: number;
}
