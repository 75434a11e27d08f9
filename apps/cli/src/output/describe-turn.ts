import type { Turn } from '#protocol';
import { excerpt, table } from './layout.js';

export function describeTurn({ id, state, reason }: Turn): string {
  return `${id} ${state}${reason ? `: ${reason}` : ''}`;
}

export function describeTurns(turns: Turn[]): string {
  return table(
    ['ID', 'STATE', 'AUTHOR', 'PROMPT', 'REPLY OR REASON'],
    turns.map((turn) => [
      turn.id,
      turn.state,
      turn.author,
      excerpt(turn.text, 36),
      excerpt(turn.reply ?? turn.reason ?? '', 70),
    ]),
  );
}
