import type { DriveResult } from '#protocol';
import { newDrive } from '../drives/new-drive.js';
import type { SessionChange } from '../sessions/session-change.js';
import { MUSTER_AUTHOR } from '../turns/turn-rules.js';

/** Has each of the project's plans driven against the session's preview. Gives the drives' ids. */
export function drivePlans(change: SessionChange, plans: string[]): string[] {
  const { id: sessionId, machineId, ownerId } = change.session;
  return plans.map((plan) => {
    const { drive } = newDrive(
      { machineId: machineId!, ownerId, author: MUSTER_AUTHOR, sessionId },
      { plan },
    );
    change.drives.push(drive);
    change.append({ kind: 'drive', driveId: drive.id, goal: drive.goal });
    return drive.id;
  });
}

export interface Findings {
  ok: boolean;
  /** Whether the app is at fault, so that the agent could mend it. */
  isMendable: boolean;
  output: string;
}

/** Null until every one of the drives has ended. */
export async function findingsOf(change: SessionChange, ids: string[]): Promise<Findings | null> {
  const drives = await change.db.drive.findMany({
    where: { id: { in: ids }, state: 'ended' },
    select: { goal: true, result: true },
    orderBy: { createdAt: 'asc' },
  });
  if (drives.length < ids.length) return null;
  const results = drives.map(({ goal, result }) => ({ goal, ...(result as DriveResult) }));
  return {
    ok: results.every(({ verdict }) => verdict === 'yes'),
    isMendable: results.some(({ verdict }) => verdict === 'no'),
    output: results.map(({ goal, verdict, summary }) => `${goal}: ${verdict}. ${summary}`).join('\n'),
  };
}
