import { CircleCheck } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Session } from '#protocol';
import { sessions } from '../api/sessions.js';
import { useStore } from '../api/store.js';
import { NeedBody } from '../session/need.js';
import { exactly } from '../ui/exactly.js';
import { Empty, Loading } from '../ui/feedback.js';
import { plural, shortRepo } from '../ui/format.js';
import { Page } from '../ui/page.js';
import { Status } from '../ui/status.js';
import { Age } from '../ui/time.js';
import { StartLink } from './start.js';

const AT_ONCE = 30;

const Item = memo(({ session, place }: { session: Session; place: number }): ReactNode => {
  const { id, name, label, intent, tool, machine, owner, repo, needSince } = session;
  return (
    <li className="card stack">
      <header className="row spread unbroken">
        <div className="title">
          <div className="row unbroken">
            <h2 className="cut">
              <Link href={`/sessions/${id}`}>{label ?? name}</Link>
            </h2>
            <Status session={session} />
          </div>
          <p className="muted small cut">
            {tool} on {machine} · {owner}
            {repo && ` · ${shortRepo(repo)}`}
          </p>
          {intent && <p className="small cut">{exactly(intent)}</p>}
        </div>
        {needSince && (
          <span className="muted waited">
            for <Age since={needSince} />
          </span>
        )}
      </header>
      <NeedBody session={session} place={place} />
    </li>
  );
});

export function InboxPage(): ReactNode {
  const { isLoaded, all, needy: waiting } = useStore(sessions);
  // Autopilot will answer these, unless a person does first.
  const needy = [...waiting, ...all.filter(({ need, choice }) => !need && choice?.autoAcceptAt)];
  const [most, setMost] = useState(AT_ONCE);
  const live = all.filter(({ status }) => status !== 'ended');
  const having = (wanted: string): number =>
    live.filter(({ status, offline }) => (offline ? 'offline' : status) === wanted).length;
  const counts = ['working', 'idle', 'queued', 'offline'].flatMap((status) =>
    having(status) > 0 ? `${having(status)} ${status}` : [],
  );

  return (
    <Page
      title="Needs you"
      width="narrow"
      summary={isLoaded && [plural(live.length, 'live session'), ...counts].join(' · ')}
      actions={<StartLink />}
    >
      {!isLoaded && <Loading />}
      {isLoaded && needy.length === 0 && (
        <Empty icon={CircleCheck} title="Nothing needs you">
          <p>When an agent asks something, reaches a limit or fails, it shows here.</p>
          <Link href="/sessions?status=all">See all sessions and their pull requests</Link>
        </Empty>
      )}
      <ol className="stack">
        {needy.slice(0, most).map((session, at) => (
          <Item key={session.id} session={session} place={at} />
        ))}
      </ol>
      {needy.length > most && (
        <button onClick={() => setMost(most + AT_ONCE)}>Show more of the other {needy.length - most}</button>
      )}
    </Page>
  );
}
