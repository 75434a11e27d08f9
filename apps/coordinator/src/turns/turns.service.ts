import { Injectable } from '@nestjs/common';
import { Database, Prisma, type Row } from '#db';
import {
  isTurnOver,
  MAX_QUEUED_TURNS,
  needsPerson,
  Refusal,
  type Turn,
  type TurnQuery,
  type TurnWait,
  type User,
} from '#protocol';
import { requireAccess } from '../access/rules.js';
import { CallsService } from '../calls/calls.service.js';
import { promptCame } from '../choices/question-rules.js';
import type { SessionChange } from '../sessions/session-change.js';
import { readSessions, type SessionRow } from '../sessions/session-row.js';
import { requireAgent } from '../sessions/session-rules.js';
import { turnFromJson } from '../sessions/session-sql.js';
import { SessionStore } from '../sessions/session-store.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { presentTurn } from './present-turn.js';
import { moveTurn, queueTurn, type NewTurn } from './turn-rules.js';

interface Found {
  turn: Row.Turn;
  session: SessionRow;
}

export interface TurnPatience extends TurnWait {
  signal: AbortSignal;
}

const IS_REACHED: Record<TurnWait['until'], (found: Found) => boolean> = {
  ended: ({ turn }) => isTurnOver(turn.state),
  delivered: ({ turn }) => turn.state === 'delivered' || isTurnOver(turn.state),
  attention: ({ turn, session }) => isTurnOver(turn.state) || needsPerson(session),
};

@Injectable()
export class TurnsService {
  constructor(
    private readonly db: Database,
    private readonly store: SessionStore,
    private readonly sessions: SessionsService,
    private readonly calls: CallsService,
  ) {}

  async send(
    user: User,
    reference: string,
    prompt: Omit<NewTurn, 'author'>,
    wait: TurnPatience,
  ): Promise<Turn> {
    // A command can change the tool's permissions, as an answer or a mode can.
    const needed = prompt.command ? 'control' : 'prompt';
    const found = await this.sessions.change(user, reference, needed, async (change) => ({
      turn: await this.accept(change, { ...prompt, author: user.name }),
      session: change.session,
    }));
    return this.hold(user, found, wait);
  }

  async show(user: User, id: string, wait: TurnPatience): Promise<Turn> {
    const found = await this.find(id);
    requireAccess(user, found.session, 'view');
    return this.hold(user, found, wait);
  }

  /** Oldest first. */
  async list(user: User, reference: string, { after, limit }: TurnQuery): Promise<Turn[]> {
    const session = await this.sessions.open(user, reference, 'view');
    const turns = await this.db.turn.findMany({
      where: { sessionId: session.id, number: { gt: after ?? session.lastTurn - limit } },
      orderBy: { number: 'asc' },
      take: limit,
    });
    return turns.map((turn) => presentTurn(turn, session));
  }

  async cancel(user: User, id: string): Promise<Turn> {
    const { turn: before, session } = await this.find(id);
    requireAccess(user, session, before.author === user.name ? 'prompt' : 'control');

    const callId = await this.store.change(session.id, async (change) => {
      const turn = (await change.turn(id))!;
      if (turn.state === 'queued' || turn.state === 'dispatched')
        change.audit(user.name, 'cancel', { turnId: id });
      // Once it is dispatched, only the worker knows whether a key has been pressed.
      if (turn.state === 'dispatched') {
        return change.call('pane.cancel', { sessionId: session.id, turnId: id, author: user.name });
      }
      if (turn.state === 'queued')
        moveTurn(change, turn, { state: 'cancelled', reason: `cancelled by ${user.name}` });
      return null;
    });
    if (callId && !(session.online && (await this.calls.resultOf(callId, 'pane.cancel')))) {
      throw new Refusal(
        'E_MACHINE_SILENT',
        `The turn is with the machine ${session.machineName}, which has not confirmed the cancel.`,
        'The cancel waits for the machine. See `muster turns` for the outcome.',
      );
    }

    const { turn } = await this.find(id);
    if (turn.state === 'cancelled') return presentTurn(turn, session);
    throw new Refusal(
      'E_TURN_NOT_CANCELLABLE',
      `It is too late to cancel the turn, which is ${turn.state === 'dispatched' ? 'being typed' : turn.state}.`,
      'Only a turn that has not been typed can be withdrawn. `muster stop` ends the whole session.',
    );
  }

  private async accept(change: SessionChange, request: NewTurn): Promise<Row.Turn> {
    const { text, author, key } = request;
    const [earlier] = key === undefined ? [] : await change.read({ author, key });
    if (earlier?.text === text) return earlier;
    if (earlier) {
      throw new Refusal(
        'E_KEY_REUSED',
        `That key belongs to the turn ${earlier.id}, which has other text.`,
        'Use a new key for a new prompt.',
      );
    }

    requireAgent(change.session);
    if (change.session.openTurns >= MAX_QUEUED_TURNS) {
      throw new Refusal(
        'E_QUEUE_FULL',
        `The session already has ${MAX_QUEUED_TURNS} turns waiting, which is the limit.`,
        'Wait for some to end, or withdraw some with `muster cancel`.',
      );
    }
    const turn = queueTurn(change, request);
    if (!turn.command) promptCame(change, turn.id);
    return turn;
  }

  private async hold(
    user: User,
    first: Found,
    { wait: seconds = 0, until, signal }: TurnPatience,
  ): Promise<Turn> {
    const next = (last: Found, change: SessionChange | null): Promise<Found> | Found =>
      change
        ? { turn: change.known(last.turn.id) ?? last.turn, session: change.session }
        : this.find(last.turn.id, last.turn.text);
    const { turn, session } = await this.sessions.until(first, next, IS_REACHED[until], { seconds, signal });
    // A grant can be withdrawn during the wait.
    requireAccess(user, session, 'view');
    return presentTurn(turn, session);
  }

  /** The turn and its session at one moment. Its text never changes and can be large, so it is read once. */
  private async find(id: string, text?: string): Promise<Found> {
    const [row] = await readSessions<{ turn: Row.Turn }>(
      this.db,
      Prisma.sql`JOIN "Turn" t ON t."sessionId" = s.id WHERE t.id = ${id}`,
      text === undefined ? Prisma.sql`, to_jsonb(t) AS turn` : Prisma.sql`, to_jsonb(t) - 'text' AS turn`,
    );
    if (!row)
      throw new Refusal(
        'E_TURN_NOT_FOUND',
        `There is no turn with the id ${id}.`,
        'See `muster turns` for the ids.',
      );
    const { turn, ...session } = row;
    return { turn: turnFromJson({ ...turn, text: text ?? turn.text }), session };
  }
}
