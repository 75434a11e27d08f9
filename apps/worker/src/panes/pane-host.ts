import { PaneGoneError, type PaneInfo, type Snapshot, type TmuxServer } from '#tmux';

export interface HostFrame extends Snapshot {
  /** The agent's process is there, but keys would reach something else, as after Ctrl-Z. */
  covered?: boolean;
  /** Why the agent counts as gone, where there is no exit code to tell. */
  departure?: string;
}

/** One pane, in our own tmux or a person's. */
export interface PaneHost {
  /** The agent's process, where it is ours to signal. */
  readonly pid: number | null;
  /** How often to look at a pane whose redraws are not announced. */
  readonly pollMs?: { idle: number; awaited: number };
  snapshot(): Promise<HostFrame>;
  history(lines: number): Promise<string>;
  paste(text: string): Promise<void>;
  sendKey(name: string): Promise<void>;
  sendLiteral(text: string): Promise<void>;
  /** A person's pane is never resized. */
  resize?(size: { columns: number; rows: number }): Promise<void>;
  /** Removes our own pane, and only lets go of a person's. */
  release(): Promise<void>;
}

/** `info` is null for a pane that tmux no longer has. Its old id may be another pane's by now, and is never used. */
export function ownHost(tmux: TmuxServer, info: PaneInfo | null): PaneHost {
  const onPane = async <T>(act: (id: string) => Promise<T>): Promise<T> => {
    if (!info) throw new PaneGoneError('the pane is gone');
    return act(info.id);
  };
  return {
    pid: info?.pid ?? null,
    snapshot: () => onPane((id) => tmux.snapshot(id)),
    history: (lines) => onPane((id) => tmux.history(id, lines)),
    paste: (text) => onPane((id) => tmux.paste(id, text)),
    sendKey: (name) => onPane((id) => tmux.sendKey(id, name)),
    sendLiteral: (text) => onPane((id) => tmux.sendLiteral(id, text)),
    resize: (size) => onPane((id) => tmux.resize(id, size)),
    release: () => (info ? tmux.remove(info.id) : Promise.resolve()),
  };
}
