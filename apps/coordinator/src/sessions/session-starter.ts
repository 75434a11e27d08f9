import { Injectable } from '@nestjs/common';
import { isUniqueViolation } from '#db';
import { newId, Refusal, type StartedSession, type StartSession, type User } from '#protocol';
import { EMPTY_META } from '#timeline';
import { CallsService } from '../calls/calls.service.js';
import { installedTools, type MachineRow } from '../machines/machine-row.js';
import { MachinesService } from '../machines/machines.service.js';
import { queueTurn } from '../turns/turn-rules.js';
import { presentSession, type SessionRow } from './session-row.js';
import { announceStatus } from './session-rules.js';
import { SessionStore } from './session-store.js';
import { SessionsService } from './sessions.service.js';

interface Created {
  id: string;
  callId: string;
  turnId: string | null;
}

@Injectable()
export class SessionStarter {
  constructor(
    private readonly machines: MachinesService,
    private readonly calls: CallsService,
    private readonly store: SessionStore,
    private readonly sessions: SessionsService,
  ) {}

  /** Answers once the agent's process exists, or at once when the session has to wait for its machine. */
  async start(user: User, request: StartSession): Promise<StartedSession> {
    const machine = await this.machines.choose(user, request);
    await this.check(machine, request);

    const { id, callId, turnId } = await this.create(user, machine, request).catch((error: unknown) => {
      if (!isUniqueViolation(error)) throw error;
      throw new Refusal(
        'E_NAME_TAKEN',
        `A session named ${request.name} has not ended yet.`,
        `Choose another name, or run \`muster stop -s ${request.name}\`.`,
      );
    });
    if (machine.online) await this.calls.resultOf(callId, 'pane.start');
    return { ...presentSession(await this.sessions.find(id), user), turnId };
  }

  /** Only the worker knows its folders and programs. Asking it first means that a bad request stores nothing. */
  private async check(machine: MachineRow, { tool, dir, mode }: StartSession): Promise<void> {
    if (machine.online) {
      const reachable = { machineId: machine.id, machineName: machine.name, online: true };
      await this.calls.ask(reachable, 'pane.check', { tool, dir, mode });
    } else if (!installedTools(machine).includes(tool)) {
      throw new Refusal(
        'E_TOOL_UNKNOWN',
        `The machine ${machine.name} is offline, and did not offer a tool named ${tool}.`,
        'See `muster machines` for the tools that each machine offers.',
      );
    }
  }

  private create(user: User, machine: MachineRow, request: StartSession): Promise<Created> {
    const { tool, dir, mode, env, args, prompt, autoFinish } = request;
    const id = newId('session');
    const name = request.name ?? `${tool.slice(0, 50)}-${id.slice(2, 8)}`;

    const session: SessionRow = {
      id,
      name,
      liveName: name,
      tool,
      machineId: machine.id,
      machineName: machine.name,
      machineOwnerId: machine.ownerId,
      online: machine.online,
      ownerId: user.id,
      ownerName: user.name,
      grants: {},
      status: machine.online ? 'starting' : 'queued',
      detail: machine.online ? null : `waiting for the machine ${machine.name}, which is offline`,
      mode: 'unknown',
      draft: false,
      background: null,
      choice: null,
      pane: null,
      autoFinish,
      keylessClient: null,
      ending: null,
      meta: EMPTY_META,
      version: 0,
      lastSeq: 0,
      lastTurn: 0,
      openTurns: 0,
      createdAt: new Date(),
    };
    return this.store.create(session, (change) => {
      announceStatus(change);
      const callId = change.call('pane.start', { sessionId: id, tool, dir, mode, env, args });
      return {
        id,
        callId,
        turnId: prompt ? queueTurn(change, { text: prompt, author: user.name }).id : null,
      };
    });
  }
}
