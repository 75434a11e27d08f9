import {
  ChartColumn,
  Inbox,
  MousePointerClick,
  ScrollText,
  Server,
  Settings,
  SquareTerminal,
  Users,
  type LucideIcon,
} from 'lucide-react';
import { Suspense, useEffect, useRef, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useMe } from '../api/hooks.js';
import { followSessions, sessions } from '../api/sessions.js';
import { useStore } from '../api/store.js';
import { stream } from '../api/stream.js';
import { Fallback, Loading, Problem } from '../ui/feedback.js';
import { Routes } from './routes.js';
import { useShortcuts } from './shortcuts.js';

/** A phone's bar has no room for the `desk-only` pages, so Settings links to them. */
const PAGES: [path: string, name: string, icon: LucideIcon, className?: string][] = [
  ['/', 'Needs you', Inbox],
  ['/sessions', 'Sessions', SquareTerminal],
  ['/drives', 'Drives', MousePointerClick],
  ['/machines', 'Machines', Server],
  ['/usage', 'Usage', ChartColumn],
  ['/audit', 'Audit', ScrollText, 'desk-only'],
  ['/team', 'Team', Users, 'desk-only'],
  ['/settings', 'Settings', Settings],
];

const BROKEN = new Error('This page could not be shown.');

function Navigation({ path }: { path: string }): ReactNode {
  const { needy } = useStore(sessions);
  const { name, role } = useMe();
  return (
    <nav aria-label="Pages">
      <p className="brand desk-only">
        <img src="/icon.svg" alt="" width={24} height={24} /> <span className="label">Muster</span>
      </p>
      {PAGES.map(([href, label, Icon, className]) => (
        <Link
          key={href}
          href={href}
          title={label}
          className={className}
          aria-current={href === `/${path.split('/')[1]}` && 'page'}
        >
          <Icon size={18} />
          <span className="label">{label}</span>
          {href === '/' && needy.length > 0 && <span className="count">{needy.length}</span>}
        </Link>
      ))}
      <p className="me desk-only">
        {name} <span className="muted">{role}</span>
      </p>
    </nav>
  );
}

export function Layout(): ReactNode {
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const isAway = useStore(stream.state) === 'away';
  useShortcuts();
  useEffect(followSessions, []);
  useEffect(() => {
    if (!main.current!.contains(document.activeElement)) main.current!.focus();
  }, [path]);

  return (
    <div className="shell">
      <a className="skip" href="#main">
        Skip to the page
      </a>
      <Navigation path={path} />
      <main id="main" ref={main} tabIndex={-1}>
        <div role="status">
          {isAway && <p className="away">Reconnecting… What you see may be out of date.</p>}
        </div>
        <Fallback
          key={path}
          to={
            <div className="page">
              <Problem error={BROKEN} retry={() => location.reload()} />
            </div>
          }
        >
          <Suspense fallback={<Loading />}>
            <Routes />
          </Suspense>
        </Fallback>
      </main>
    </div>
  );
}
