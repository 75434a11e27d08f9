import { newId, type User } from '#protocol';
import { EMPTY_META } from '#timeline';
import type { MachineRow } from '../machines/machine-row.js';
import type { SessionRow } from './session-row.js';
import { NO_PANE } from './session-rules.js';

/** A session that has yet to be stored. */
export function newSession(
  owner: User,
  machine: MachineRow,
  wish: { tool: string; name?: string },
): SessionRow {
  const id = newId('session');
  const name = wish.name ?? `${wish.tool.slice(0, 50)}-${id.slice(2, 8)}`;
  return {
    ...NO_PANE,
    id,
    name,
    liveName: name,
    tool: wish.tool,
    machineId: machine.id,
    machineName: machine.name,
    machineOwnerId: machine.ownerId,
    online: machine.online,
    ownerId: owner.id,
    ownerName: owner.name,
    grants: {},
    status: machine.online ? 'starting' : 'queued',
    detail: machine.online ? null : `waiting for the machine ${machine.name}, which is offline`,
    adopted: false,
    autoFinish: false,
    resumeAfterLimit: false,
    relaunches: null,
    keylessClient: null,
    ending: null,
    meta: EMPTY_META,
    version: 0,
    leg: 1,
    lastSeq: 0,
    lastTurn: 0,
    openTurns: 0,
    createdAt: new Date(),
  };
}
