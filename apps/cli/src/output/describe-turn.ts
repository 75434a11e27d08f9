import type { Turn } from '#protocol';
import { excerpt } from './layout.js';
import type { Listing } from './print-list.js';

export function describeTurn({ id, state, reason }: Turn): string {
  return `${id} ${state}${reason ? `: ${reason}` : ''}`;
}

export const TURN_LIST: Listing<Turn> = {
  header: ['ID', 'STATE', 'AUTHOR', 'PROMPT', 'REPLY OR REASON'],
  row: (turn) => [
    turn.id,
    turn.state,
    turn.author,
    excerpt(turn.text, 36),
    excerpt(turn.reply ?? turn.reason ?? '', 70),
  ],
  none: 'No turns yet. Send one with `muster send`.',
};
