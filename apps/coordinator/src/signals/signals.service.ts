import { Injectable } from '@nestjs/common';
import { Refusal, type SendSignal, type Session, type SignalTag, type User } from '#protocol';
import { parseSignal } from '#timeline';
import { requireAccess } from '../access/rules.js';
import { opening } from '../audit/audit-row.js';
import { requireAgent } from '../sessions/session-rules.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { applySignal } from './signal-rules.js';

const BODIES: Record<SignalTag, string> = {
  'await-choices': 'JSON such as {"title": "Which?", "options": [{"label": "This"}, {"label": "That"}]}',
  'show-markdown': 'markdown, with more in it than a heading',
  error: 'a headline, and any detail under it',
  'set-session-name': 'a name with Latin letters or digits in it',
  'ready-for-merge': 'nothing',
  'open-pr': 'a title, and any description under it',
  usage: 'JSON such as {"inputTokens": 1200, "outputTokens": 80, "costUsd": 0.01}',
};

@Injectable()
export class SignalsService {
  constructor(private readonly sessions: SessionsService) {}

  /** From the session's own agent, or from a person who controls it. */
  signal(user: User, reference: string, { tag, body }: SendSignal): Promise<Session> {
    return this.sessions.amend(user, reference, 'view', (change) => {
      const { session } = change;
      if (user.agent?.sessionId !== session.id) requireAccess(user, session, 'control');
      requireAgent(session);
      const signal = parseSignal(tag, body);
      if (!signal) throw new Refusal('E_INVALID', `That is no body for ${tag}.`, `Give ${BODIES[tag]}.`);
      change.audit(user.name, 'signal', { tag, body: opening(body) });
      applySignal(change, signal);
    });
  }
}
