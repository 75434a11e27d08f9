import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { App } from '#protocol';
import { coverageOf } from '#protocol/plain';
import { Words } from '../ui/feedback.js';
import { Badge } from '../ui/status.js';

const STATES = {
  seen: ['good', '✓'],
  missing: ['bad', '✕'],
  'not-seen': ['quiet', '?'],
  'not-applicable': ['quiet', '–'],
} as const;

export function AppCard({ app }: { app: App }): ReactNode {
  const { name, url, machine, sessionId, channels, gaps, stack, adapters } = app;
  const isSeen = channels.length > 0;
  return (
    <li className="card stack">
      <header>
        <div className="row spread">
          <h2>{sessionId ? <Link href={`/sessions/${sessionId}`}>{name}</Link> : name}</h2>
          <span className="muted">{isSeen ? `${app.coverage}% coverage` : 'Not driven yet'}</span>
        </div>
        <p className="muted small">
          {[`${url} on ${machine}`, ...new Set([...stack, ...adapters])].join(' · ')}
        </p>
      </header>
      {isSeen && (
        <div className="row tight">
          {coverageOf(app).capabilities.map(({ name: capability, state }) => (
            <Badge key={capability} tone={STATES[state][0]}>
              <span role="img" aria-label={state}>
                {STATES[state][1]}
              </span>{' '}
              {capability}
            </Badge>
          ))}
        </div>
      )}
      {gaps.length > 0 && (
        <details className="folded">
          <summary>What has weakened its verdicts</summary>
          <ul className="stack tight">
            {gaps.map(({ kind, missing, fix }) => (
              <li key={kind + missing}>
                <b>{missing}.</b> <Words text={fix} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </li>
  );
}
