import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { GIT_SECONDS, Refusal, type Diff, type Session, type SetLock, type User } from '#protocol';
import { audit } from '../audit/audit-row.js';
import { CallsService, requireOnline } from '../calls/calls.service.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { requireWorktree } from './require-worktree.js';

@Injectable()
export class WorkspacesService {
  constructor(
    private readonly db: Database,
    private readonly sessions: SessionsService,
    private readonly calls: CallsService,
  ) {}

  async diff(user: User, reference: string): Promise<Diff> {
    const session = await this.sessions.open(user, reference, 'view');
    const { workspace: dir, worktreeRemoved } = session.meta;
    if (!dir || worktreeRemoved) requireWorktree(session);
    return this.calls.ask(session, 'workspace.diff', { sessionId: session.id, dir: dir! }, GIT_SECONDS);
  }

  /** The worker refuses while the worktree is in use, or holds work that is nowhere else. */
  async remove(user: User, reference: string, force: boolean): Promise<Session> {
    const session = await this.sessions.open(user, reference, 'control');
    const { id, name } = session;
    requireWorktree(session);
    requireOnline(session);
    const now = force ? await this.sessions.end(user, id, 'stop') : session;
    if (now.activity && now.activity !== 'answer')
      throw new Refusal(
        'E_NOT_NOW',
        `${name} is still at its ${now.activity} step.`,
        `Try again after \`muster wait -s ${name}\`.`,
      );

    await audit(this.db, user.name, 'worktree-remove', { force }, id);
    const { wasPushed } = await this.calls.ask(
      session,
      'workspace.remove',
      { sessionId: id, force, author: user.name },
      GIT_SECONDS,
    );
    // What it took from the queue and never delivered is there for others again.
    if (!wasPushed) await this.db.claim.deleteMany({ where: { sessionId: id } });
    return this.sessions.end(user, id, 'stop');
  }

  async lock(user: User, reference: string, { machine, holder, release }: SetLock): Promise<Session> {
    const session = await this.sessions.open(user, reference, 'control');
    requireWorktree(session);
    if (machine !== session.machineId) {
      throw new Refusal(
        'E_INVALID',
        `The worktree is on ${session.machineName}, and only a process there can hold its lock.`,
        'Run this on that machine.',
      );
    }
    await this.calls.ask(session, 'workspace.lock', {
      sessionId: session.id,
      holder,
      release,
      author: user.name,
    });
    return this.sessions.show(user, session.id, { seconds: 0 });
  }
}
