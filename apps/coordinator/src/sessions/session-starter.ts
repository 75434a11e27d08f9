import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { CALLS, Refusal, type StartedSession, type StartSession, type User } from '#protocol';
import { armedFor } from '#timeline';
import { BUILT_IN_PROFILES } from '#tools';
import { callerId, mayStartOn, requireStartOn } from '../access/rules.js';
import { hashSecret } from '../access/secrets.js';
import { CallsService, reach } from '../calls/calls.service.js';
import { readMachine, readMachines } from '../machines/machine-row.js';
import { place } from '../machines/placement.js';
import { ProjectsService } from '../projects/projects.service.js';
import { queueTurn } from '../turns/turn-rules.js';
import { checkChild, underParent } from './agent-limits.js';
import { newSession, orNameTaken } from './new-session.js';
import { applyPlacement, Placer } from './placer.js';
import type { SessionChange } from './session-change.js';
import type { Pending } from './session-row.js';
import { SessionStore } from './session-store.js';
import { SessionsService } from './sessions.service.js';
import { launchOf, runOf } from './start-request.js';

const MOST_QUEUED_SESSIONS = 1000;

@Injectable()
export class SessionStarter {
  constructor(
    private readonly db: Database,
    private readonly projects: ProjectsService,
    private readonly calls: CallsService,
    private readonly placer: Placer,
    private readonly store: SessionStore,
    private readonly sessions: SessionsService,
  ) {}

  /** Answers once the agent's process exists, or at once when the session has to wait for a machine. */
  async start(user: User, asked: StartSession, id?: string): Promise<StartedSession> {
    const filled = await this.projects.withDefaults(asked);
    const request = user.agent ? underParent(filled, await this.sessions.find(user.agent.sessionId)) : filled;
    const pending = await this.pendingFor(user, request);
    await this.check(user, pending);

    const change = await this.placer.inLine(async () => {
      if (user.agent) await checkChild(this.db, user.agent, request, pending.wish.machineId!);
      await this.placer.placeWaiting();
      return this.create(user, request, pending, id);
    });
    const session = await this.sessions.onceStarted(user, change);
    return { ...session, turnId: [...change.addedTurns][0]?.id ?? null };
  }

  /** The id follows from the author and the key, so a repeat finds the session that the first made. */
  async startOnce(user: User, asked: StartSession, key: string): Promise<StartedSession> {
    const id = `s-${hashSecret(JSON.stringify([callerId(user), key])).slice(0, 16)}`;
    const earlier = (): Promise<StartedSession | undefined> => this.startedBefore(user, id, asked);
    return (
      (await earlier()) ??
      this.start(user, asked, id).catch(async (error: unknown) => (await earlier()) ?? Promise.reject(error))
    );
  }

  /** A request with another prompt is no repeat, and taking it for one would lose that prompt. */
  private async startedBefore(
    user: User,
    id: string,
    { prompt }: StartSession,
  ): Promise<StartedSession | undefined> {
    const [session] = await this.sessions.listByIds(user, [id]);
    if (!session) return undefined;
    if (prompt === undefined) return { ...session, turnId: null };
    const turn = await this.db.turn.findFirst({
      where: { sessionId: id, number: 1, text: prompt },
      select: { id: true },
    });
    if (turn) return { ...session, turnId: turn.id };
    throw new Refusal(
      'E_KEY_REUSED',
      `That key belongs to the session ${session.name}, which did not start with this prompt.`,
      'Use a new key for a new session.',
    );
  }

  private async pendingFor(user: User, request: StartSession & { tool: string }): Promise<Pending> {
    const { tool, labels, repo, env, args, resumeAfterLimit } = request;
    const reference = request.machine ?? user.agent?.machineId;
    const machine = reference === undefined ? undefined : await readMachine(this.db, reference);
    if (machine) requireStartOn(user, machine);
    if (user.agent) await checkChild(this.db, user.agent, request, machine!.id);
    return {
      wish: { tool, labels, machineId: machine?.id, prefersOwn: !repo && Object.keys(labels).length === 0 },
      machineName: machine?.name,
      start: { ...launchOf(request), env, args, resumeAfterLimit, parentId: user.agent?.sessionId },
    };
  }

  /** Only a worker knows its folders and programs. Asking it first means that a bad request stores nothing. */
  private async check(user: User, { wish, start }: Pending): Promise<void> {
    const machines = await readMachines(this.db);
    const usable = machines.filter((machine) => mayStartOn(user, machine));
    if (wish.prefersOwn && usable.length === 0) {
      throw new Refusal(
        'E_NO_MACHINE',
        'There is no machine that you may start a session on.',
        'Join one: an admin runs `muster machines invite`, then you run `muster worker --join URL --token TOKEN` on it.',
      );
    }

    const placement = place(machines, user, wish);
    const judge =
      'machine' in placement
        ? placement.machine
        : usable.find(({ id, online }) => online && id === wish.machineId);
    const { tool } = start;
    // Its variables are secrets, and stay out of a call that has no use for them.
    const launch = CALLS['pane.check'].args.parse(start);
    if (judge) await this.calls.ask(reach(judge), 'pane.check', launch);
    if ('machine' in placement) return;

    const known = new Set(
      [...BUILT_IN_PROFILES, ...usable.flatMap(({ report }) => report?.tools ?? [])].map(({ id }) => id),
    );
    if (!judge && !known.has(tool))
      throw new Refusal(
        'E_TOOL_UNKNOWN',
        `There is no tool named ${tool}.`,
        `Use one of ${[...known].join(', ')}.`,
      );
    if (
      (await this.db.session.count({ where: { ownerId: user.id, status: 'queued' } })) >= MOST_QUEUED_SESSIONS
    ) {
      throw new Refusal(
        'E_QUEUE_FULL',
        `You have ${MOST_QUEUED_SESSIONS} sessions waiting for a machine, which is the limit.`,
        'Stop some.',
      );
    }
  }

  private async create(
    user: User,
    request: StartSession & { tool: string },
    pending: Pending,
    id: string | undefined,
  ): Promise<SessionChange> {
    const { tool, dir, repo, mode, prompt, autoFinish, resumeAfterLimit, handoff, rules } = request;
    for (;;) {
      const placement = place(await readMachines(this.db), user, pending.wish);
      const session = {
        ...newSession(user, request, id),
        pending,
        repo: repo ?? null,
        run: runOf(request),
        autoFinish: autoFinish || request.queue,
        resumeAfterLimit,
        relaunches: request.relaunch ? [] : null,
      };
      const created = this.store.create(session, (change) => {
        // Of variables, only their names: the values are secrets.
        change.audit(user.name, 'start', {
          tool,
          dir,
          repo,
          mode,
          args: request.args,
          env: Object.keys(request.env),
          handoff,
          autopilot: session.run.autopilot,
          budget: session.run.budget,
        });
        if (rules) change.audit(user.name, 'rules', rules);
        change.append({ kind: 'handoff-armed', ...armedFor(handoff ?? 'none') });
        const slot = applyPlacement(change, placement);
        if (prompt) queueTurn(change, { text: prompt, author: user.name });
        return slot;
      });
      const change = await orNameTaken(session, created);
      if (change) return change;
    }
  }
}
