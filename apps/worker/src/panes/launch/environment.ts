import { delimiter } from 'node:path';
import { PANE_MARKER } from '#home';
import { withoutTerminalIdentity } from '#identity';
import type { Profile } from '#tools';
import { shimDir } from './cli-shim.js';

/** What describes the worker's own terminal or launcher, and Muster's secrets. */
const NOT_INHERITED =
  /^(TERM|TERM_PROGRAM(_VERSION)?|TERMINFO|COLUMNS|LINES|STY|PWD|OLDPWD|SHLVL|_|INIT_CWD|npm_.*|MUSTER_(\w+_)?TOKEN)$/;

/**
 * The tmux server outlives the worker, and every pane inherits from it. So it gets next to nothing, and a
 * variable that a later worker lacks cannot linger there.
 */
export function serverEnvironment(env: NodeJS.ProcessEnv): Record<string, string> {
  const kept = Object.entries(env).filter(([name]) => /^(PATH|HOME|LANG|LC_ALL|LC_CTYPE)$/.test(name));
  return Object.fromEntries(kept) as Record<string, string>;
}

/** The worker's variables, less those of any terminal or agent that it was started in, plus the session's. */
export function paneEnvironment(
  workerEnv: NodeJS.ProcessEnv,
  profiles: readonly Profile[],
  session: { sessionId: string; dir: string; env: Record<string, string> },
  workerDir: string,
): Record<string, string> {
  const marks = new Set(profiles.flatMap((profile) => profile.unsetEnv));
  const inherited = Object.entries(withoutTerminalIdentity(workerEnv)).filter(
    ([name]) => /^[A-Za-z_]\w*$/.test(name) && !NOT_INHERITED.test(name) && !marks.has(name),
  );
  const env = { ...Object.fromEntries(inherited), ...session.env };
  return {
    ...env,
    PATH: [env.PATH, shimDir(workerDir)].filter(Boolean).join(delimiter),
    MUSTER_SESSION_ID: session.sessionId,
    [PANE_MARKER]: session.dir,
  };
}
