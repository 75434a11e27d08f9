import type { ReactNode } from 'react';
import type { Need, Session } from '#protocol';
import { api } from '../api/client.js';
import { useSteering } from '../api/hooks.js';
import { exactly } from '../ui/exactly.js';
import { Problem, Words } from '../ui/feedback.js';
import { Moment } from '../ui/time.js';
import { ChoiceCard } from './choice-card.js';
import { Keys } from './keys.js';
import { useMoves, useSteady } from './steady.js';

type Remedy = [label: string, request: (id: string) => Promise<Session>];

const RESUME: Remedy = ['Resume', (id) => api.resume(id)];
const END: Remedy = ['End it', (id) => api.end(id, 'stop')];

const NEEDS: Record<Exclude<Need, 'choice'>, [headline: string, ...remedies: Remedy[]]> = {
  unknown: ['It shows a screen that no rule knows'],
  limited: ['It has reached a usage limit', ['The limit is over', RESUME[1]]],
  exited: ['Its agent has exited', RESUME, END],
  lost: ['Its pane is gone', RESUME, END],
  draft: ['Someone has left text in its terminal'],
  mode: ['Its mode has not been confirmed'],
  failed: ['Something went wrong'],
  handoff: [
    'Its work has not gone out',
    ['Hand off again', (id) => api.handOff(id)],
    ['Leave it', (id) => api.arm(id, { push: false, pr: false })],
  ],
};

/** What a session needs of a person, with the means to give it. `place` is its position in the inbox. */
export function NeedBody({ session, place }: { session: Session; place?: number }): ReactNode {
  const { id, need, choice, reason, screen, resetsAt, access } = session;
  const action = useSteering();
  const [moves, ref] = useMoves();
  const isSteady = useSteady(`${place} ${moves} ${need}`);
  if (choice) return <ChoiceCard key={choice.id} session={session} choice={choice} place={place} />;
  if (!need || need === 'choice') return null;

  const [headline, ...remedies] = NEEDS[need];
  const isInInbox = place !== undefined;
  return (
    <div className="stack">
      <div>
        <p className="question">
          {headline}
          {resetsAt && (
            <>
              , until <Moment at={resetsAt} />
            </>
          )}
        </p>
        {reason && !screen && (
          <p className="muted reason">
            <Words text={exactly(reason)} />
          </p>
        )}
      </div>
      {screen && isInInbox && (
        <pre className="screen" tabIndex={0}>
          {exactly(screen.replace(/^\n+/, '').replace(/\n{3,}/g, '\n\n'))}
        </pre>
      )}
      {need === 'unknown' && isInInbox && <Keys session={session} place={place} />}
      {access === 'control' && remedies.length > 0 && (
        <div ref={ref} className="options">
          {remedies.map(([label, request]) => (
            <button
              key={label}
              disabled={!isSteady || action.isPending}
              onClick={() => action.mutate(() => request(id))}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      <Problem error={action.error} />
    </div>
  );
}
