import { Injectable } from '@nestjs/common';
import { Counter, Registry } from 'prom-client';
import { isTurnOver } from '#protocol';
import { SessionStore } from '../sessions/session-store.js';

/** Each replica counts what it stored itself, so the sum over replicas is the total. */
@Injectable()
export class Metrics {
  readonly registry = new Registry();

  constructor(store: SessionStore) {
    const registers = [this.registry];
    const unknownScreens = new Counter({
      name: 'muster_unknown_screens_total',
      help: 'Screens that no rule knew',
      registers,
    });
    const turns = new Counter({
      name: 'muster_turns_total',
      help: 'Turns that ended',
      labelNames: ['state'],
      registers,
    });

    store.on('saved', ({ entries }) => {
      for (const { event } of entries) {
        if (event.kind === 'status' && event.status === 'unknown') unknownScreens.inc();
        if (event.kind === 'turn' && isTurnOver(event.state)) turns.inc({ state: event.state });
      }
    });
  }
}
