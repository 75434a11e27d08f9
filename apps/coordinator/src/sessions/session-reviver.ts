import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { hasNoAgent, Refusal, type AdoptPane, type Session, type User } from '#protocol';
import { requireStartOn } from '../access/rules.js';
import { CallsService, reach } from '../calls/calls.service.js';
import { readMachine, type MachineRow } from '../machines/machine-row.js';
import { obstacleOn } from '../machines/placement.js';
import { newSession, orNameTaken } from './new-session.js';
import { assignMachine, Placer, takeSlot } from './placer.js';
import type { SessionChange } from './session-change.js';
import type { SessionRow } from './session-row.js';
import { announceStatus, beginResume } from './session-rules.js';
import { SessionStore } from './session-store.js';
import { SessionsService } from './sessions.service.js';

function requireNoAgent({ name, status, run: { closing } }: SessionRow): void {
  if (hasNoAgent(status) && !closing) return;
  throw new Refusal(
    'E_NOT_NOW',
    `${name} is ${closing ? 'ending' : status}, so there is nothing to resume.`,
    'Use `muster send`.',
  );
}

/** Sessions that are tied to one machine from the outset: an adopted pane, and a conversation that is resumed. */
@Injectable()
export class SessionReviver {
  constructor(
    private readonly db: Database,
    private readonly calls: CallsService,
    private readonly placer: Placer,
    private readonly store: SessionStore,
    private readonly sessions: SessionsService,
  ) {}

  async adopt(user: User, { machine: reference, name, ...target }: AdoptPane): Promise<Session> {
    const first = await readMachine(this.db, reference);
    if (first.ownerId !== user.id) {
      throw new Refusal(
        'E_FORBIDDEN',
        `Only the owner of ${first.name} adopts panes there.`,
        'Use `muster start`.',
      );
    }
    const { tool } = await this.calls.ask(reach(first), 'pane.probe', target);

    const adopted = await this.inSlot(first.id, (machine) => {
      const session = { ...newSession(user, { tool, name }), adopted: true };
      assignMachine(session, machine);
      const created = this.store.create(session, (change) => {
        change.audit(user.name, 'adopt', { ...target, tool });
        announceStatus(change);
        change.call('pane.adopt', { ...target, tool, sessionId: session.id });
        return takeSlot(machine);
      });
      return orNameTaken(session, created);
    });
    return this.sessions.onceStarted(user, adopted);
  }

  async resume(user: User, reference: string): Promise<Session> {
    const session = await this.sessions.open(user, reference, 'control');
    const { id, machineId } = session;
    if (session.status === 'limited') return this.sessions.steer(user, session, 'pane.unlimit', {});

    requireNoAgent(session);
    if (!machineId)
      throw new Refusal('E_NOT_RESUMABLE', `${session.name} never had a machine.`, 'Start a new session.');
    // Resuming starts a program, so it takes the same right as a start.
    requireStartOn(user, await readMachine(this.db, machineId));
    await this.calls.ask(session, 'pane.recall', { sessionId: id });

    const resumed = await this.revive(session, (change) => {
      // Its last turn is over, so it would otherwise finish again at once. A person's resume renews its caps.
      change.session.autoFinish = false;
      change.session.run.allowance = undefined;
      change.audit(user.name, 'resume', {});
      beginResume(change, false);
    });
    return this.sessions.onceStarted(user, resumed);
  }

  /** Takes a slot on its machine for a session that has no agent, in one write with `work`. */
  revive(session: SessionRow, work: (change: SessionChange) => void): Promise<SessionChange> {
    return this.inSlot(session.machineId!, async (machine) => {
      let revived!: SessionChange;
      const saved = this.store.tryChange([session.id], async (changes) => {
        revived = changes.get(session.id)!;
        requireNoAgent(revived.session);
        work(revived);
        return takeSlot(machine);
      });
      return (await orNameTaken(session, saved)) ? revived : null;
    });
  }

  /** `save` gives null when it lost the race for the slot. */
  private inSlot(
    machineId: string,
    save: (machine: MachineRow) => Promise<SessionChange | null>,
  ): Promise<SessionChange> {
    return this.placer.inLine(async () => {
      for (;;) {
        const machine = await readMachine(this.db, machineId);
        const obstacle = obstacleOn(machine);
        if (obstacle)
          throw new Refusal(
            'E_MACHINE_FULL',
            `The machine ${machine.name} is ${obstacle}.`,
            'See `muster machines`, and try again later.',
          );
        const saved = await save(machine);
        if (saved) return saved;
      }
    });
  }
}
