import { Injectable } from '@nestjs/common';
import type { Controls, PressKeys, Session, SetMode, User } from '#protocol';
import { CallsService } from '../calls/calls.service.js';
import { requireAgent } from '../sessions/session-rules.js';
import { SessionsService } from '../sessions/sessions.service.js';

/** The worker holds the tool's profile, so it is the one that judges a key or a mode. */
@Injectable()
export class SteeringService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly calls: CallsService,
  ) {}

  async controls(user: User, reference: string): Promise<Controls> {
    const session = await this.sessions.open(user, reference, 'view');
    requireAgent(session);
    return this.calls.ask(session, 'pane.controls', { sessionId: session.id });
  }

  async keys(user: User, reference: string, { keys, choice }: PressKeys): Promise<Session> {
    const session = await this.sessions.open(user, reference, 'control');
    return this.sessions.steer(user, session, 'pane.keys', {
      keys,
      choiceId: choice === undefined ? (session.choice?.id ?? null) : choice,
    });
  }

  async mode(user: User, reference: string, { mode }: SetMode): Promise<Session> {
    return this.sessions.steer(user, await this.sessions.open(user, reference, 'control'), 'pane.mode', {
      mode,
    });
  }

  async interrupt(user: User, reference: string): Promise<Session> {
    return this.sessions.steer(
      user,
      await this.sessions.open(user, reference, 'control'),
      'pane.interrupt',
      {},
    );
  }
}
