import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { AuditAction, AuditEntry } from '#protocol';
import { AUDIT_ACTIONS } from '#protocol/plain';
import { api } from '../api/client.js';
import { useMe, useUsers } from '../api/hooks.js';
import { exactly } from '../ui/exactly.js';
import { Empty, Loading, Problem } from '../ui/feedback.js';
import { useFilters } from '../ui/filters.js';
import { Select } from '../ui/form.js';
import { Page, Table } from '../ui/page.js';
import { Badge } from '../ui/status.js';
import { Moment } from '../ui/time.js';

const PAGE = 100;

function Detail({ detail }: Pick<AuditEntry, 'detail'>): ReactNode {
  const facts = Object.entries(detail)
    .map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)] as const)
    .filter(([name, text]) => !/^(id|turnId|picked)$/.test(name) && !/^(|\[\]|\{\}|null)$/.test(text));
  return facts.map(([name, text]) => (
    <span key={name} className="fact">
      <span className="muted">{name}</span> {exactly(text)}{' '}
    </span>
  ));
}

export function AuditPage(): ReactNode {
  const [{ session, user, action }, bind] = useFilters();
  const users = (useUsers().data ?? []).map(({ name }) => name);
  const log = useInfiniteQuery({
    queryKey: ['audit', session, user, action],
    queryFn: ({ pageParam }) =>
      api.audit({ session, user, action: action as AuditAction, before: pageParam, limit: PAGE }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page[PAGE - 1]?.id,
    placeholderData: keepPreviousData,
  });
  const entries = log.data?.pages.flat();
  return (
    <Page
      title="Audit"
      summary={
        useMe().role === 'admin'
          ? 'Who did what, newest first'
          : 'What you did, and what was done in sessions that you may view'
      }
    >
      <div className="filters" role="search">
        <Select
          aria-label="Author"
          any="Anyone"
          options={[...users, '(rule)', '(autopilot)', '(pane)', '(muster)', '(nobody)']}
          {...bind('user')}
        />
        <Select aria-label="Action" any="Any action" options={AUDIT_ACTIONS.toSorted()} {...bind('action')} />
        {session && (
          <Link href="/audit" className="button">
            One session only ✕
          </Link>
        )}
      </div>
      <Problem error={log.error} retry={log.refetch} />
      {log.isPending && <Loading />}
      {entries?.length === 0 && <Empty icon={ScrollText} title="No entry matches" />}
      {!!entries?.length && (
        <Table
          label="Audit log"
          head={['Time', 'Author', 'Action', 'Session', 'Detail']}
          rows={entries.map((entry) => [
            entry.id,
            <Moment key="at" at={entry.at} />,
            entry.author,
            <Badge key="action" tone={entry.action === 'refusal' ? 'bad' : 'quiet'}>
              {entry.action}
            </Badge>,
            entry.sessionId && (
              <Link key="session" href={`/sessions/${entry.sessionId}`}>
                {entry.session ?? entry.sessionId}
              </Link>
            ),
            <Detail key="detail" detail={entry.detail} />,
          ])}
        />
      )}
      {log.hasNextPage && (
        <button disabled={log.isFetching} onClick={() => void log.fetchNextPage()}>
          Show older entries
        </button>
      )}
    </Page>
  );
}
