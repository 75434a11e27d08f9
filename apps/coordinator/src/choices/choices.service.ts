import { Injectable } from '@nestjs/common';
import { Refusal, type Answer, type Session, type User } from '#protocol';
import { SessionsService } from '../sessions/sessions.service.js';
import { pickOption } from './pick-option.js';

@Injectable()
export class ChoicesService {
  constructor(private readonly sessions: SessionsService) {}

  /** The worker checks again that the same dialog is showing, so of two racing answers only one lands. */
  async answer(user: User, reference: string, answer: Answer): Promise<Session> {
    const session = await this.sessions.open(user, reference, 'control');
    const { choice } = session;
    if (!choice || (answer.choice ?? choice.id) !== choice.id) {
      throw new Refusal(
        'E_CHOICE_STALE',
        choice ? 'That choice has given way to another.' : `The session ${session.name} has no open choice.`,
        `See \`muster show -s ${session.name}\`.`,
      );
    }
    const optionId = pickOption(choice, String(answer.option)).id;
    return this.sessions.steer(user, session, 'pane.answer', { choiceId: choice.id, optionId });
  }
}
