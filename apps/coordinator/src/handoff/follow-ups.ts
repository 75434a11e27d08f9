import { Injectable } from '@nestjs/common';
import { Database, isUniqueViolation, Prisma } from '#db';
import { inBackground } from '#log';
import { QUEUE_FILE } from '#timeline';
import { newSession } from '../sessions/new-session.js';
import { rulesOf } from '../sessions/run.js';
import type { SessionChange } from '../sessions/session-change.js';
import { readSessions, type SessionRow } from '../sessions/session-row.js';
import { announceStatus } from '../sessions/session-rules.js';
import { SessionStore } from '../sessions/session-store.js';
import { MUSTER_AUTHOR, queueTurn } from '../turns/turn-rules.js';
import { beginEnding, followUpEnded } from './closing.js';

/** A dialog that nobody answers must not hold up the handoff for good. */
const MOST_SECONDS = 30 * 60;

function promptFor({ meta }: SessionRow): string {
  return (
    `The session "${meta.sessionName}" has just finished its work on this branch. Read its changes, committed or not. ` +
    `Add each maintainability or security follow-up that they call for to ${QUEUE_FILE}, as a list item, and bring ` +
    "the project's notes up to date. Change no code."
  );
}

/** Runs the follow-up step of a session's ending, as a child session in its worktree and its slot. */
@Injectable()
export class FollowUps {
  constructor(
    private readonly db: Database,
    private readonly store: SessionStore,
  ) {
    store.on('saved', (change) => {
      const { run, status, parentId } = change.session;
      if (run.closing?.step === 'follow-up') inBackground('run a follow-up', this.tend(change));
      // Any change makes the parent look at its child.
      if (run.followsUp && status === 'ended')
        inBackground(
          'end a follow-up',
          store.change(parentId!, () => undefined),
        );
    });
  }

  private async tend(change: SessionChange): Promise<unknown> {
    const { session: parent } = change;
    const childId = parent.run.closing!.followUp!;
    const end = (outcome: Parameters<typeof followUpEnded>[1]): Promise<unknown> =>
      this.store.change(parent.id, (fresh) => followUpEnded(fresh, outcome));
    const [child] = await readSessions(this.db, Prisma.sql`WHERE s.id = ${childId}`);

    if (!child)
      return parent.ending?.ok && (await change.ownerMayStart())
        ? this.start(parent, childId)
        : end('incomplete');
    if (child.run.startFault === 'E_TOOL_MISSING') return end('no-bin-path');
    if (child.status === 'ended') return end(child.meta.outcome === 'done' ? 'queued' : 'incomplete');
    const { ending } = parent;
    return (
      ending?.stopped && !child.ending && this.store.change(childId, (fresh) => beginEnding(fresh, ending))
    );
  }

  private async start(parent: SessionRow, id: string): Promise<void> {
    const { tool, machineId, machineName, machineOwnerId, online, repo, grants } = parent;
    const session: SessionRow = {
      ...newSession({ id: parent.ownerId, name: parent.ownerName }, { tool }, id),
      machineId,
      machineName,
      machineOwnerId,
      online,
      repo,
      grants,
      parentId: parent.id,
      status: 'starting',
      autoFinish: true,
      run: {
        followsUp: true,
        autopilot: 'at-once',
        rules: rulesOf(parent.run),
        budget: { seconds: MOST_SECONDS },
      },
    };
    try {
      await this.store.create(session, (change) => {
        change.audit(MUSTER_AUTHOR, 'start', { tool, followUpOf: parent.name });
        announceStatus(change);
        change.call('pane.start', {
          sessionId: id,
          tool,
          like: parent.id,
          env: {},
          args: [],
          resumeAfterLimit: false,
        });
        queueTurn(change, { text: promptFor(parent), author: MUSTER_AUTHOR });
        return undefined;
      });
    } catch (error) {
      // Another replica, or an earlier look, has made it.
      if (isUniqueViolation(error)) return;
      throw error;
    }
    await this.store.change(parent.id, (change) =>
      change.log(`Its follow-up runs as the session ${session.name}.`),
    );
  }
}
