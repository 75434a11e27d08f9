import type { ReactNode } from 'react';
import type { Session, SessionStatus } from '#protocol';

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'quiet';

const TONES: Record<SessionStatus, Tone> = {
  queued: 'quiet',
  starting: 'busy',
  idle: 'good',
  working: 'busy',
  waiting: 'warn',
  limited: 'warn',
  unknown: 'warn',
  exited: 'bad',
  lost: 'bad',
  ended: 'quiet',
};

export function Badge({ tone = 'quiet', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

/** The status of a session on an offline machine is only the last one heard, and is not shown as current. */
export function Status({ session: { status, outcome, offline } }: { session: Session }): ReactNode {
  if (status === 'ended') return <Badge tone={outcome === 'failed' ? 'bad' : 'quiet'}>{outcome}</Badge>;
  if (offline)
    return (
      <span className="badge dot quiet" title={`Last heard as ${status}`}>
        offline
      </span>
    );
  return <span className={`badge dot ${TONES[status]}`}>{status}</span>;
}
