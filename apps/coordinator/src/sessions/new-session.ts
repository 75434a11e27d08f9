import { newId, type User } from '#protocol';
import { EMPTY_META } from '#timeline';
import { orTaken } from '../http/or-taken.js';
import type { SessionRow } from './session-row.js';
import { NO_PANE } from './session-rules.js';

/** A session that has yet to be stored. */
export function newSession(
  owner: Pick<User, 'id' | 'name' | 'agent'>,
  wish: { tool: string; name?: string },
  id: string = newId('session'),
): SessionRow {
  const name = wish.name ?? `${wish.tool.slice(0, 50)}-${id.slice(2, 8)}`;
  return {
    ...NO_PANE,
    id,
    name,
    liveName: name,
    tool: wish.tool,
    machineId: null,
    machineName: null,
    machineOwnerId: null,
    online: false,
    ownerId: owner.id,
    // An agent's name is its owner's, a slash, and its session's.
    ownerName: owner.name.split('/')[0]!,
    parentId: owner.agent?.sessionId ?? null,
    grants: {},
    status: 'queued',
    pending: null,
    repo: null,
    adopted: false,
    autoFinish: false,
    resumeAfterLimit: false,
    relaunches: null,
    keylessClient: null,
    ending: null,
    run: {},
    activity: null,
    need: null,
    needSince: null,
    wakeAt: null,
    meta: EMPTY_META,
    version: 0,
    lastSeq: 0,
    lastTurn: 0,
    openTurns: 0,
    createdAt: new Date(),
  };
}

export function orNameTaken<T>({ name }: SessionRow, saved: Promise<T>): Promise<T> {
  return orTaken(
    saved,
    `Another session named ${name} has not ended yet.`,
    `Choose another name, or run \`muster stop -s ${name}\`.`,
  );
}
