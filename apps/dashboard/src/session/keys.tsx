import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Controls, Session } from '#protocol';
import { api } from '../api/client.js';
import { useSteering } from '../api/hooks.js';
import { Problem } from '../ui/feedback.js';
import { useMoves, useSteady } from './steady.js';

const CAPS: Record<string, string> = {
  Up: '↑',
  Down: '↓',
  Left: '←',
  Right: '→',
  Escape: 'Esc',
  BTab: 'Shift+Tab',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
};
const ARROWS = ['Up', 'Down', 'Left', 'Right'];
const COMMON = new Set([...ARROWS, 'Enter', 'Escape', 'Tab']);

function capOf(key: string): string {
  return CAPS[key] ?? key.replace(/^C-/, 'Ctrl+');
}

export function useControls({ id, pane, access, offline }: Session): Controls | undefined {
  const enabled = !!pane && access === 'control' && !offline;
  const { data } = useQuery({
    queryKey: ['controls', id, pane?.id],
    queryFn: () => api.controls(id),
    enabled,
    staleTime: Infinity,
  });
  return enabled ? data : undefined;
}

/** A leader is held here until its letter is picked, and both go together, since the tool soon forgets it. */
export function Keys({ session, place }: { session: Session; place?: number }): ReactNode {
  const controls = useControls(session);
  const action = useSteering();
  const [isWhole, setWhole] = useState(false);
  const [isChord, setChord] = useState(false);
  const [moves, ref] = useMoves();
  const isSteady = useSteady(`${place} ${moves} ${session.choice?.id}`);
  if (!controls) return null;

  const { keys, leaderKey } = controls;
  // Null says that no dialog was in sight. An agent's own question is none.
  const dialog = session.choice && session.choice.autoAcceptMs === undefined ? session.choice.id : null;
  const press = (key: string): void => {
    if (!isSteady) return;
    setChord(key === leaderKey && !isChord);
    if (key !== leaderKey)
      action.mutate(() =>
        api.keys(session.id, { keys: isChord ? [leaderKey!, key] : [key], choice: dialog }),
      );
  };
  const shown = keys.filter(
    (key) => key === leaderKey || (isChord ? /^[a-z]$/.test(key) : isWhole || COMMON.has(key)),
  );
  return (
    <>
      <div ref={place === undefined ? undefined : ref} className="keys" role="group" aria-label="Keys">
        {shown.map((key) => (
          <button
            key={key}
            aria-label={ARROWS.includes(key) ? key : undefined}
            aria-pressed={key === leaderKey ? isChord : undefined}
            aria-disabled={!isSteady}
            onClick={() => press(key)}
          >
            {capOf(key)}
            {key === leaderKey && ' …'}
          </button>
        ))}
        {!isChord && (
          <button className="link" onClick={() => setWhole(!isWhole)}>
            {isWhole ? 'Fewer' : 'More'}
          </button>
        )}
      </div>
      <Problem error={action.error} />
    </>
  );
}
