import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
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
import { Bus } from '../backing/bus.js';
import { CallsService } from '../calls/calls.service.js';
import type { SessionChange } from '../sessions/session-change.js';
import type { SessionRow } from '../sessions/session-row.js';
import { requireAgent } from '../sessions/session-rules.js';
import { SessionStore } from '../sessions/session-store.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { presentTurn } from './present-turn.js';
import { moveTurn, queueTurn } from './turn-rules.js';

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
  attention: ({ turn, session }) => isTurnOver(turn.state) || needsPerson(session.status),
};

@Injectable()
export class TurnsService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly store: SessionStore,
    private readonly sessions: SessionsService,
    private readonly calls: CallsService,
  ) {}

  async send(
    user: User,
    reference: string,
    prompt: { text: string; key?: string },
    wait: TurnPatience,
  ): Promise<Turn> {
    const { id } = await this.sessions.open(user, reference, 'prompt');
    const found = await this.store.change(id, async (change) => ({
      turn: await this.accept(change, { ...prompt, author: user.name }),
      session: change.session,
    }));
    return this.hold(found, wait);
  }

  async show(user: User, id: string, wait: TurnPatience): Promise<Turn> {
    const found = await this.find(id);
    requireAccess(user, found.session, 'view');
    return this.hold(found, wait);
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

  private async accept(
    change: SessionChange,
    request: { text: string; author: string; key?: string },
  ): Promise<Row.Turn> {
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
    return queueTurn(change, request);
  }

  private async hold(first: Found, { wait: seconds, until, signal }: TurnPatience): Promise<Turn> {
    const isReached = IS_REACHED[until];
    const { turn, session } =
      !seconds || isReached(first)
        ? first
        : await this.bus.until(first.session.id, () => this.reread(first.turn), isReached, {
            seconds,
            signal,
          });
    return presentTurn(turn, session);
  }

  private async find(id: string): Promise<Found> {
    const turn = await this.db.turn.findUnique({ where: { id } });
    if (turn) return { turn, session: await this.sessions.find(turn.sessionId) };
    throw new Refusal(
      'E_TURN_NOT_FOUND',
      `There is no turn with the id ${id}.`,
      'See `muster turns` for the ids.',
    );
  }

  /** The text never changes, and can be large. */
  private async reread({ id, sessionId, text }: Row.Turn): Promise<Found> {
    const [turn, session] = await Promise.all([
      this.db.turn.findUniqueOrThrow({ where: { id }, omit: { text: true } }),
      this.sessions.find(sessionId),
    ]);
    return { turn: { ...turn, text }, session };
  }
}
