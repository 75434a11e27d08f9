import type { ReactNode } from 'react';
import type { Session, SessionStatus, Verdict } from '#protocol';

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

export const VERDICT_TONES: Record<Verdict, Tone> = { yes: 'good', no: 'bad', unknown: 'warn' };

interface BadgeProps {
  tone?: Tone;
  /** A dot marks a state that may change at any moment. */
  hasDot?: boolean;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'quiet', hasDot, title, children }: BadgeProps): ReactNode {
  return (
    <span className={`badge ${tone}${hasDot ? ' dot' : ''}`} title={title}>
      {children}
    </span>
  );
}

/** The status of a session on an offline machine is only the last one heard, and is not shown as current. */
export function Status({ session: { status, outcome, offline } }: { session: Session }): ReactNode {
  if (status === 'ended') return <Badge tone={outcome === 'failed' ? 'bad' : 'quiet'}>{outcome}</Badge>;
  if (offline)
    return (
      <Badge hasDot title={`Last heard as ${status}`}>
        offline
      </Badge>
    );
  return (
    <Badge hasDot tone={TONES[status]}>
      {status}
    </Badge>
  );
}
