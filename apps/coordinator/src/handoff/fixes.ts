import { Injectable } from '@nestjs/common';
import { inBackground } from '#log';
import { Refusal } from '#protocol';
import type { SessionChange } from '../sessions/session-change.js';
import { SessionReviver } from '../sessions/session-reviver.js';
import { beginResume } from '../sessions/session-rules.js';
import { SessionStore } from '../sessions/session-store.js';
import { MUSTER_AUTHOR, queueTurn } from '../turns/turn-rules.js';

/** Sends red checks back to the agent, in a new leg of its session, once its machine has room. */
@Injectable()
export class Fixes {
  constructor(
    private readonly store: SessionStore,
    private readonly reviver: SessionReviver,
  ) {
    store.on('saved', (change) => {
      const { run, status } = change.session;
      if (run.fix && status === 'ended') inBackground('start a fix', this.start(change));
    });
  }

  private async start(saved: SessionChange): Promise<void> {
    const { session } = saved;
    if (!(await saved.ownerMayStart())) {
      await this.store.change(session.id, (change) => {
        change.session.run.fix = undefined;
        change.log('They do not go back to the agent: its owner may no longer use this machine.');
      });
      return;
    }
    try {
      await this.reviver.revive(session, (change) => {
        const text = change.session.run.fix;
        if (!text) throw new Refusal('E_NOT_NOW', 'The fix is no longer due.', 'Nothing.');
        change.session.autoFinish = true;
        change.audit(MUSTER_AUTHOR, 'resume', { reason: 'red checks' });
        beginResume(change, true);
        queueTurn(change, { text, author: MUSTER_AUTHOR });
      });
    } catch (error) {
      // The machine is full or the name is in use, and the session's timer brings it back here.
      if (!(error instanceof Refusal)) throw error;
    }
  }
}
