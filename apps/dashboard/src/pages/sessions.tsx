import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { Search, SquareTerminal } from 'lucide-react';
import { useDeferredValue, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Session } from '#protocol';
import { api } from '../api/client.js';
import { sessions } from '../api/sessions.js';
import { useStore } from '../api/store.js';
import { Empty, Loading, Problem } from '../ui/feedback.js';
import { useFilters } from '../ui/filters.js';
import { Select } from '../ui/form.js';
import { plural } from '../ui/format.js';
import { Page } from '../ui/page.js';
import { SessionList } from './session-list.js';
import { StartLink } from './start.js';

const PAGE = 200;
const FIELDS = ['tool', 'machine', 'owner'] as const;
const STATUSES = {
  all: 'Live and ended',
  need: 'Needs a person',
  working: 'Working',
  idle: 'Idle',
  queued: 'Queued',
  offline: 'Offline',
  ended: 'Ended',
};

function hasStatus({ status, need, offline }: Session, wanted: string | undefined): boolean {
  if (wanted === 'all' || wanted === 'need') return wanted === 'all' || !!need;
  if (status === 'ended') return wanted === 'ended';
  return !wanted || wanted === (offline ? 'offline' : status);
}

function hasText({ name, tool, machine, owner, label, branch, repo }: Session, text: string): boolean {
  return [name, tool, machine, owner, label, branch, repo].join(' ').toLowerCase().includes(text);
}

export function SessionsPage(): ReactNode {
  const { isLoaded, all } = useStore(sessions);
  const [filters, bind] = useFilters();
  const search = useDeferredValue(filters.search?.trim().toLowerCase() ?? '');
  const wantsEnded = filters.status === 'all' || filters.status === 'ended';
  // There is no end to the ended ones, so the coordinator searches those.
  const past = useInfiniteQuery({
    queryKey: ['sessions', search],
    queryFn: ({ pageParam }) =>
      api.sessions({ ended: true, search: search || undefined, before: pageParam, limit: PAGE }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page[PAGE - 1]?.id,
    placeholderData: keepPreviousData,
    enabled: wantsEnded,
    gcTime: 0,
  });

  const live = new Set(all.map(({ id }) => id));
  const older = wantsEnded ? (past.data?.pages.flat() ?? []).filter(({ id }) => !live.has(id)) : [];
  const known =
    older.length > 0
      ? [...all, ...older].sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt))
      : all;
  const rows = known.filter(
    (session) =>
      hasStatus(session, filters.status) &&
      (!search || hasText(session, search)) &&
      FIELDS.every((field) => !filters[field] || session[field] === filters[field]),
  );
  const hasMore = wantsEnded && past.hasNextPage;
  const readMore =
    hasMore && !past.isFetching && !past.error ? (): void => void past.fetchNextPage() : undefined;
  const valuesOf = (field: (typeof FIELDS)[number]): string[] =>
    [...new Set([...known.map((session) => session[field]), filters[field]])]
      .filter((value) => typeof value === 'string')
      .sort();

  return (
    <Page
      title="Sessions"
      width="full"
      summary={isLoaded && `${plural(rows.length, 'session')}${hasMore ? ' so far' : ''}`}
      actions={<StartLink />}
    >
      <div className="filters" role="search">
        <input
          type="search"
          aria-label="Search"
          placeholder="Search names, branches, repositories"
          maxLength={200}
          data-main-input
          {...bind('search')}
        />
        <Select aria-label="Status" any="Live" options={STATUSES} {...bind('status')} />
        {FIELDS.map((field) => (
          <Select
            key={field}
            aria-label={field}
            any={`Any ${field}`}
            options={valuesOf(field)}
            {...bind(field)}
          />
        ))}
      </div>
      <Problem error={wantsEnded ? past.error : null} retry={past.refetch} />
      {rows.length > 0 ? (
        <SessionList rows={rows} onEnd={readMore} />
      ) : !isLoaded || (wantsEnded && past.isFetching) ? (
        <Loading />
      ) : Object.keys(filters).length > 0 ? (
        <Empty icon={Search} title="No session matches">
          {readMore && <button onClick={readMore}>Look further back</button>}
          <Link href="/sessions">Clear the filters</Link>
        </Empty>
      ) : (
        <Empty icon={SquareTerminal} title="No sessions are running">
          <p>
            Start one here, or with <code>muster start</code>.
          </p>
          <Link href="/sessions?status=ended">See those that have ended</Link>
        </Empty>
      )}
    </Page>
  );
}
