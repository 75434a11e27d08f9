import { quote, sequence } from '../control/quote.js';
import { NAME_OPTION } from '../names.js';

const HISTORY_LINES = 20_000;

/** Long enough for an escape sequence to arrive whole, and short enough that Escape interrupts at once. */
const ESCAPE_TIME_MS = 10;

/** Default keys that lead to another session, rename this one, move the agent's pane, or paste unguarded. */
const UNSAFE_KEYS = ['s', 'w', 'f', 'D', 'L', '(', ')', '$', '!', '.', '='];

/** The server's whole configuration. It is applied on every attach, so an upgrade reaches a running server. */
export function settings(terminalType: string): string {
  const options: Record<string, string> = {
    'default-terminal': terminalType,
    'escape-time': String(ESCAPE_TIME_MS),
    'history-limit': String(HISTORY_LINES),
    'remain-on-exit': 'on',
    // With `latest`, tmux 3.2 and 3.3 start a program at the size of whichever terminal was used last.
    'window-size': 'largest',
    'automatic-rename': 'off',
    'detach-on-destroy': 'on',
    'update-environment': '',
    'status-interval': '0',
    'status-left': ' muster ',
    'status-right': ' Ctrl-b d detaches; the agent keeps running ',
    'status-right-length': '50',
  };
  // A death is not announced, nor is anything that a hook does itself. A rename in the background is.
  const announceDeath = `run-shell -b -C ${quote(`rename-window -t #{window_id} "#{${NAME_OPTION}} (ended)"`)}`;
  const closeOnExit = 'set-option -p remain-on-exit off';

  return sequence(
    ...Object.entries(options).map(([name, value]) => `set-option -g ${name} ${quote(value)}`),
    // Any text here scrolls the top row off the last screen. tmux 3.2 lacks the option, which -q passes over.
    `set-option -gq remain-on-exit-format ''`,
    `set-hook -g pane-died ${quote(announceDeath)}`,
    // Only a person splits or adds windows, and their shells should close as usual.
    `set-hook -g after-split-window ${quote(closeOnExit)}`,
    `set-hook -g after-new-window ${quote(closeOnExit)}`,
    ...UNSAFE_KEYS.map((key) => `unbind-key ${quote(key)}`),
    // A paste into a dead pane crashes tmux 3.3, whoever asks for it.
    `bind-key ] if-shell -F ${quote('#{?pane_dead,0,1}')} ${quote('paste-buffer -p')}`,
  );
}
