import { Injectable } from '@nestjs/common';
import { Refusal, type Arm, type Session, type User } from '#protocol';
import { requireOnline } from '../calls/calls.service.js';
import type { SessionRow } from '../sessions/session-row.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { requireWorktree } from '../workspaces/require-worktree.js';
import { callHandoff } from './handoff-rules.js';
import { callOffMerge } from './watch.js';

function requireNotHandingOff({ name, run }: SessionRow): void {
  if (run.closing?.step !== 'handoff') return;
  throw new Refusal(
    'E_NOT_NOW',
    `${name} is being handed off.`,
    `Try again after \`muster wait -s ${name}\`.`,
  );
}

@Injectable()
export class HandoffService {
  constructor(private readonly sessions: SessionsService) {}

  arm(user: User, reference: string, { push, pr }: Arm): Promise<Session> {
    return this.sessions.amend(user, reference, 'control', (change) => {
      const { session } = change;
      const { run, meta } = session;
      if (!run.asked?.worktree || meta.worktreeRemoved) requireWorktree(session);
      requireNotHandingOff(session);
      // From here the repository's setting has no say.
      run.asked = { ...run.asked, handoff: pr ? 'pr' : push ? 'push' : 'none' };
      change.audit(user.name, 'arm', { push: push || pr, pr });
      change.append({ kind: 'handoff-armed', push: push || pr, pr, merge: !!meta.handoff?.merge });
      if (!pr) callOffMerge(change, `${user.name} has disarmed the merge`);
    });
  }

  /** On a person's word, so how the run ended and what its check said no longer count. */
  async handOff(user: User, reference: string, merge: boolean): Promise<Session> {
    const asked = await this.sessions.change(user, reference, 'control', (change) => {
      const { session } = change;
      const { name, meta, run } = session;
      requireWorktree(session);
      requireNotHandingOff(session);
      if (session.status !== 'ended')
        throw new Refusal('E_NOT_NOW', `${name} has not ended.`, `Run \`muster finish -s ${name}\` first.`);
      requireOnline(session);

      change.audit(user.name, merge ? 'merge' : 'handoff', {});
      const reason = !merge && !meta.handoff?.push ? 'not-armed' : meta.fake && 'fake-run';
      if (reason) change.append({ kind: 'handoff', outcome: 'skipped', reason });
      else run.closing = { step: 'handoff', callId: callHandoff(change, merge) };
      return session;
    });
    return this.sessions.onceClosed(user, asked);
  }
}
