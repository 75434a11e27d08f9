import { createHash, randomBytes } from 'node:crypto';
import { rmSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { credentialFile, makePrivateDir, paneLink, writeState, type Credential } from '#home';
import { log } from '#log';

/** Gives the agent a credential for its own session, and returns its hash. It is a file, as tools scrub variables. */
export function issueCredential(sessionDir: string, sessionId: string): string {
  const token = `muster_agent_${randomBytes(24).toString('hex')}`;
  writeState(credentialFile(sessionDir), { sessionId, token } satisfies Credential);
  return createHash('sha256').update(token).digest('hex');
}

/** Lets a command find its session from tmux's own variables, which every tool passes on. */
export function linkCredential(workerDir: string, paneId: string, sessionDir: string): void {
  const link = paneLink(workerDir, paneId);
  try {
    makePrivateDir(dirname(link));
    rmSync(link, { force: true });
    symlinkSync(sessionDir, link);
  } catch (err) {
    // The agent is running by now, and this is only the second way to its credential.
    log.warn({ err }, 'could not link a pane to its session');
  }
}
