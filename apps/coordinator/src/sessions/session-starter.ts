import { Injectable } from '@nestjs/common';
import { isUniqueViolation } from '#db';
import {
  hasNoAgent,
  Refusal,
  type AdoptPane,
  type Session,
  type StartedSession,
  type StartSession,
  type User,
} from '#protocol';
import { CallsService } from '../calls/calls.service.js';
import { installedTools, type MachineRow } from '../machines/machine-row.js';
import { MachinesService } from '../machines/machines.service.js';
import { queueTurn } from '../turns/turn-rules.js';
import { newSession } from './new-session.js';
import { presentSession, type SessionRow } from './session-row.js';
import { announceStatus, beginResume } from './session-rules.js';
import { SessionStore } from './session-store.js';
import { SessionsService } from './sessions.service.js';

function orNameTaken<T>({ name }: SessionRow, saved: Promise<T>): Promise<T> {
  return saved.catch((error: unknown) => {
    if (!isUniqueViolation(error)) throw error;
    throw new Refusal(
      'E_NAME_TAKEN',
      `Another session named ${name} has not ended yet.`,
      `Choose another name, or run \`muster stop -s ${name}\`.`,
    );
  });
}

function requireNoAgent({ name, status, ending }: SessionRow): void {
  if (hasNoAgent(status) && !ending) return;
  throw new Refusal(
    'E_NOT_NOW',
    `${name} is ${ending ? 'ending' : status}, so there is nothing to resume.`,
    'Use `muster send`.',
  );
}

/**
 * The three ways that a session gets an agent. Only the worker knows its folders, programs and panes, so it
 * is asked first, and a bad request stores nothing.
 */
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
    const { tool, dir, mode, env, args, prompt, autoFinish, resumeAfterLimit } = request;
    const machine = await this.machines.choose(user, request);
    const session = {
      ...newSession(user, machine, request),
      autoFinish,
      resumeAfterLimit,
      relaunches: request.relaunch ? [] : null,
    };
    await this.check(session, machine, request);

    const created = this.store.create(session, (change) => {
      announceStatus(change);
      const callId = change.call('pane.start', {
        sessionId: session.id,
        tool,
        dir,
        mode,
        env,
        args,
        resumeAfterLimit,
      });
      return { callId, turnId: prompt ? queueTurn(change, { text: prompt, author: user.name }).id : null };
    });
    const { callId, turnId } = await orNameTaken(session, created);
    return { ...(await this.onceStarted(user, session, callId)), turnId };
  }

  async adopt(user: User, { machine: reference, name, ...target }: AdoptPane): Promise<Session> {
    const machine = await this.machines.choose(user, { machine: reference, labels: {}, tool: '' });
    if (machine.ownerId !== user.id) {
      throw new Refusal(
        'E_FORBIDDEN',
        `Only the owner of ${machine.name} adopts panes there.`,
        'Use `muster start`.',
      );
    }
    const reachable = { machineId: machine.id, machineName: machine.name, online: machine.online };
    const { tool } = await this.calls.ask(reachable, 'pane.probe', target);

    const session = { ...newSession(user, machine, { tool, name }), adopted: true };
    const created = this.store.create(session, (change) => {
      announceStatus(change);
      return change.call('pane.adopt', { ...target, tool, sessionId: session.id });
    });
    return this.onceStarted(user, session, await orNameTaken(session, created));
  }

  async resume(user: User, reference: string): Promise<Session> {
    const session = await this.sessions.open(user, reference, 'control');
    if (session.status === 'limited') return this.sessions.steer(user, session, 'pane.unlimit', {});

    requireNoAgent(session);
    // Resuming starts a program, so it takes the same right as a start.
    await this.machines.choose(user, { machine: session.machineId, labels: {}, tool: session.tool });
    await this.calls.ask(session, 'pane.recall', { sessionId: session.id });
    const resumed = this.sessions.change(user, session.id, 'control', (change) => {
      requireNoAgent(change.session);
      // Its last turn is over, so it would otherwise finish again at once.
      change.session.autoFinish = false;
      change.append({ kind: 'log', message: `${user.name} resumed the session.` });
      return beginResume(change, false);
    });
    return this.onceStarted(user, session, await orNameTaken(session, resumed));
  }

  private async check(
    session: SessionRow,
    machine: MachineRow,
    { tool, dir, mode }: StartSession,
  ): Promise<void> {
    if (machine.online) {
      await this.calls.ask(session, 'pane.check', { tool, dir, mode });
    } else if (!installedTools(machine).includes(tool)) {
      throw new Refusal(
        'E_TOOL_UNKNOWN',
        `The machine ${machine.name} is offline, and did not offer a tool named ${tool}.`,
        'See `muster machines` for the tools that each machine offers.',
      );
    }
  }

  private async onceStarted(user: User, { id, online }: SessionRow, callId: string): Promise<Session> {
    if (online) await this.calls.resultOf(callId, 'pane.start');
    return presentSession(await this.sessions.find(id), user);
  }
}
