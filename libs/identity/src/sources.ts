import type { TerminalKey } from './terminal-key.js';

export interface TerminalKeySource {
  envVar: string;
  kind: 'provider' | 'multiplexer' | 'terminal';
  origin: string;
  /** Tells apart equal values from different servers or runs. */
  qualifierEnvVar?: string;
  extraQualifierEnvVars?: readonly string[];
}

/** In order of precedence: agent session, then pane, then tab. To support another terminal, add a row. */
export const TERMINAL_KEY_SOURCES: readonly TerminalKeySource[] = [
  { envVar: 'CLAUDE_CODE_SESSION_ID', kind: 'provider', origin: 'claude-code' },
  { envVar: 'CODEX_THREAD_ID', kind: 'provider', origin: 'codex' },
  { envVar: 'GEMINI_SESSION_ID', kind: 'provider', origin: 'gemini-cli' },
  { envVar: 'COPILOT_AGENT_SESSION_ID', kind: 'provider', origin: 'copilot-cli' },
  { envVar: 'QWEN_CODE_SESSION_ID', kind: 'provider', origin: 'qwen-code' },
  { envVar: 'TMUX_PANE', kind: 'multiplexer', origin: 'tmux', qualifierEnvVar: 'TMUX' },
  { envVar: 'ZELLIJ_PANE_ID', kind: 'multiplexer', origin: 'zellij', qualifierEnvVar: 'ZELLIJ_SESSION_NAME' },
  { envVar: 'WEZTERM_PANE', kind: 'multiplexer', origin: 'wezterm', qualifierEnvVar: 'WEZTERM_UNIX_SOCKET' },
  { envVar: 'WT_SESSION', kind: 'terminal', origin: 'windows-terminal' },
  { envVar: 'ITERM_SESSION_ID', kind: 'terminal', origin: 'iterm2' },
  { envVar: 'TERM_SESSION_ID', kind: 'terminal', origin: 'macos-terminal' },
  { envVar: 'KITTY_WINDOW_ID', kind: 'terminal', origin: 'kitty', qualifierEnvVar: 'KITTY_PID' },
  { envVar: 'GNOME_TERMINAL_SCREEN', kind: 'terminal', origin: 'gnome-terminal' },
  {
    envVar: 'KONSOLE_DBUS_SESSION',
    kind: 'terminal',
    origin: 'konsole',
    qualifierEnvVar: 'KONSOLE_DBUS_SERVICE',
  },
  {
    envVar: 'GITHUB_RUN_ID',
    kind: 'terminal',
    origin: 'github-actions',
    qualifierEnvVar: 'GITHUB_RUN_ATTEMPT',
    extraQualifierEnvVars: ['GITHUB_JOB'],
  },
  { envVar: 'CI_JOB_ID', kind: 'terminal', origin: 'gitlab-ci' },
  { envVar: 'SSH_TTY', kind: 'terminal', origin: 'openssh', qualifierEnvVar: 'SSH_CONNECTION' },
];

/** One key for each source that is set, in table order. */
export function envKeys(env: NodeJS.ProcessEnv): TerminalKey[] {
  return TERMINAL_KEY_SOURCES.filter(({ envVar }) => readVariable(env, envVar)).map((source) => {
    const values = variablesOf(source).flatMap((name) => readVariable(env, name) ?? []);
    return { key: `env:${source.envVar}=${values.join('|')}`, source: source.envVar, kind: source.kind };
  });
}

/** An environment for new panes. Without it, a worker started inside an agent gives them all that agent's key. */
export function withoutTerminalIdentity(env: NodeJS.ProcessEnv): Record<string, string> {
  const identity = new Set([
    ...TERMINAL_KEY_SOURCES.flatMap(variablesOf),
    'MUSTER_SESSION_ID',
    'MUSTER_AGENT_ID',
  ]);
  return Object.fromEntries(
    Object.entries(env).filter(
      (entry): entry is [string, string] => entry[1] !== undefined && !identity.has(entry[0]),
    ),
  );
}

/** A blank variable counts as unset. */
export function readVariable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

function variablesOf({ envVar, qualifierEnvVar, extraQualifierEnvVars = [] }: TerminalKeySource): string[] {
  return [...(qualifierEnvVar ? [qualifierEnvVar] : []), ...extraQualifierEnvVars, envVar];
}
