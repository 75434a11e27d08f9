import { useQuery } from '@tanstack/react-query';
import { Lock, SquareTerminal } from 'lucide-react';
import { lazy, Suspense, useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import type { Session } from '#protocol';
import { hasNoAgent } from '#protocol/plain';
import { api } from '../api/client.js';
import { sessions } from '../api/sessions.js';
import { useStore } from '../api/store.js';
import { Timeline } from '../api/timeline.js';
import { SessionDrives } from '../drives/session-drives.js';
import { useTitle } from '../shell/tab-title.js';
import { Empty, Loaded, Loading } from '../ui/feedback.js';
import { Tabs } from '../ui/tabs.js';
import { Changes } from './changes.js';
import { Composer } from './composer.js';
import { Details } from './details.js';
import { Documents } from './documents.js';
import { Header } from './header.js';
import { NeedBody } from './need.js';
import { TimelineList } from './timeline-list.js';

const Terminal = lazy(() => import('./terminal.js'));

const PANELS = ['Terminal', 'Changes', 'Docs', 'Details'] as const;
type Panel = 'Timeline' | 'Browser' | (typeof PANELS)[number];

/** With room for both, the timeline stays beside the other panels. */
const wide = matchMedia('(min-width: 1100px)');

function onWidth(listener: () => void): () => void {
  wide.addEventListener('change', listener);
  return () => wide.removeEventListener('change', listener);
}

function panelOf(panel: Panel, session: Session, timeline: Timeline): ReactNode {
  switch (panel) {
    case 'Timeline':
      return <TimelineList timeline={timeline} />;
    case 'Browser':
      return <SessionDrives session={session.id} />;
    case 'Changes':
      return <Changes session={session} />;
    case 'Docs':
      return <Documents session={session.id} timeline={timeline} />;
    case 'Details':
      return <Details session={session} />;
    case 'Terminal':
      if (session.pane && !hasNoAgent(session.status))
        return (
          <Suspense fallback={<Loading />}>
            <Terminal session={session} />
          </Suspense>
        );
      return (
        <Empty icon={SquareTerminal} title="No terminal">
          <p>{hasNoAgent(session.status) ? 'Its agent is not running.' : 'Its agent has not started yet.'}</p>
        </Empty>
      );
  }
}

function Workbench({ session }: { session: Session }): ReactNode {
  const isWide = useSyncExternalStore(onWidth, () => wide.matches);
  const [timeline] = useState(() => new Timeline(session.id, session.seq));
  const [startsEnded] = useState(session.status === 'ended');
  const [picked, pick] = useState<Panel>('Timeline');
  useEffect(() => timeline.follow(), [timeline]);

  const panels: Panel[] = session.browserUrl ? ['Terminal', 'Browser', ...PANELS.slice(1)] : [...PANELS];
  const panel = isWide && picked === 'Timeline' ? (startsEnded ? 'Details' : 'Terminal') : picked;
  return (
    <div className="workbench">
      {isWide && <TimelineList timeline={timeline} />}
      <div className="panels">
        <Tabs<Panel>
          label="Panels"
          names={isWide ? panels : ['Timeline', ...panels]}
          current={panel}
          onPick={pick}
        />
        <div className={`panel ${panel.toLowerCase()}-tab`} role="tabpanel" aria-label={panel} tabIndex={0}>
          {panelOf(panel, session, timeline)}
        </div>
      </div>
      <div className="dock">
        {(session.need ?? session.choice) && (
          <div className="card attention" role="region" aria-label="It needs you" aria-live="polite">
            <NeedBody session={session} />
          </div>
        )}
        <Composer session={session} />
      </div>
    </div>
  );
}

function Shown({ session }: { session: Session }): ReactNode {
  useTitle(session.label ?? session.name);
  return (
    <div className="session">
      <Header session={session} />
      {session.access === 'none' ? (
        <Empty icon={Lock} title="This session is private">
          <p>Ask {session.owner} for access.</p>
        </Empty>
      ) : (
        <Workbench key={session.id} session={session} />
      )}
    </div>
  );
}

export default function SessionPage({ reference }: { reference: string }): ReactNode {
  const { all } = useStore(sessions);
  const stored = useQuery({
    queryKey: ['session', reference],
    queryFn: () => api.session(reference),
    gcTime: 0,
  });
  const session = all.find(({ id }) => id === (stored.data?.id ?? reference)) ?? stored.data;
  return session ? (
    <Shown session={session} />
  ) : (
    <div className="page">
      <Loaded query={stored}>{() => null}</Loaded>
    </div>
  );
}
