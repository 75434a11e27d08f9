import { Injectable } from '@nestjs/common';
import {
  Refusal,
  type Answer,
  type Choice,
  type FileText,
  type Rules,
  type Session,
  type User,
} from '#protocol';
import { requireGoverns } from '../access/rules.js';
import { CallsService } from '../calls/calls.service.js';
import { openChoice, type SessionRow } from '../sessions/session-row.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { pickOptions } from './pick-option.js';
import { setAutopilot } from './question-rules.js';
import { resolveQuestion } from './resolve-question.js';

function requireChoice(session: SessionRow, id: string | undefined): Choice {
  const choice = openChoice(session);
  if (choice && (id ?? choice.id) === choice.id) return choice;
  throw new Refusal(
    'E_CHOICE_STALE',
    choice ? 'That choice has given way to another.' : `The session ${session.name} has no open choice.`,
    `See \`muster show -s ${session.name}\`.`,
  );
}

@Injectable()
export class ChoicesService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly calls: CallsService,
  ) {}

  /** Of two racing answers only one lands: the worker sees to that for a dialog, and the store for a question. */
  async answer(user: User, reference: string, answer: Answer): Promise<Session> {
    const session = await this.sessions.open(user, reference, 'control');
    const choice = requireChoice(session, answer.choice);
    const picked = pickOptions(choice, answer.option);
    if (session.choice)
      return this.sessions.steer(user, session, 'pane.answer', {
        choiceId: choice.id,
        optionId: String(picked),
      });
    return this.sessions.amend(user, session.id, 'control', (change) => {
      requireChoice(change.session, choice.id);
      return resolveQuestion(change, { picked, by: 'user', author: user.name });
    });
  }

  async file(user: User, reference: string): Promise<FileText> {
    const session = await this.sessions.open(user, reference, 'view');
    const { file: path } = requireChoice(session, undefined);
    if (path) return this.calls.ask(session, 'workspace.read', { dir: session.meta.workspace!, path });
    throw new Refusal(
      'E_NOT_NOW',
      'The open choice names no file.',
      `See \`muster show -s ${session.name}\`.`,
    );
  }

  autopilot(user: User, reference: string, on: boolean): Promise<Session> {
    return this.sessions.amend(user, reference, 'control', (change) => {
      change.audit(user.name, 'autopilot', { on });
      change.log(`${user.name} turned autopilot ${on ? 'on' : 'off'}.`);
      setAutopilot(change, on ? 'countdown' : undefined);
    });
  }

  rules(user: User, reference: string, rules: Rules): Promise<Session> {
    return this.sessions.amend(user, reference, 'control', (change) => {
      requireGoverns(user, change.session, 'sets the rules of');
      change.session.run.rules = rules;
      change.audit(user.name, 'rules', rules);
      change.log(`${user.name} set ${rules.allow.length} allow and ${rules.deny.length} deny rules.`);
    });
  }
}
