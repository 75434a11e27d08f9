/** There is no such agent pane. */
export class PaneGoneError extends Error {
  override readonly name = 'PaneGoneError';
}

/** Keys or a paste were refused because the pane's process has ended. Nothing was typed. */
export class PaneDeadError extends Error {
  override readonly name = 'PaneDeadError';
}

/** Keys or a paste were refused because tmux would drop them without a word. Nothing was typed. */
export class PaneInputOffError extends Error {
  override readonly name = 'PaneInputOffError';
}

/** The control client went away before tmux answered: the command may or may not have run. */
export class TmuxUnavailableError extends Error {
  override readonly name = 'TmuxUnavailableError';
}

/** tmux answered a command with an error. */
export class TmuxCommandError extends Error {
  override readonly name = 'TmuxCommandError';

  get isMissingTarget(): boolean {
    return /^(can't find|no such) (pane|window|session)/.test(this.message);
  }
}
