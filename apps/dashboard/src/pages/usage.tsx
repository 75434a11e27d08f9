import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { UsageQuery, UsageRow } from '#protocol';
import { api } from '../api/client.js';
import { Empty, Loaded } from '../ui/feedback.js';
import { useFilters } from '../ui/filters.js';
import { Select } from '../ui/form.js';
import { cost, count, plural } from '../ui/format.js';
import { Page, Section, Table } from '../ui/page.js';
import { DayChart, type Bar } from './usage-chart.js';

const PERIODS = { 7: 'Last 7 days', 30: 'Last 30 days', 90: 'Last 90 days' };
const GROUPS = { user: 'By user', project: 'By project', tool: 'By tool', session: 'By session' };
const MOST_ROWS = 50;

function tokensOf(row: UsageRow): number {
  return row.inputTokens + row.outputTokens + row.cacheReadTokens + row.cacheCreationTokens;
}

function lastDays(length: number): Date[] {
  const today = new Date();
  return Array.from(
    { length },
    (_, at) => new Date(today.getFullYear(), today.getMonth(), today.getDate() - length + 1 + at),
  );
}

function Totals({ days, daily }: { days: Date[]; daily: UsageRow[] }): ReactNode {
  const sum = (of: (row: UsageRow) => number): number => daily.reduce((total, row) => total + of(row), 0);
  const bars = (of: (row: UsageRow) => number): Bar[] =>
    days.map((date) => {
      // This locale writes the local date as ISO does.
      const day = date.toLocaleDateString('sv');
      const row = daily.find(({ name }) => name === day);
      return { day, value: row ? of(row) : 0 };
    });
  const spent = (row: UsageRow): number => row.costUsd ?? 0;
  const [sessions, unpriced] = [sum((row) => row.sessions), sum((row) => row.unpriced)];
  const isPriced = unpriced < sessions;
  const figures = {
    Cost: cost(isPriced ? sum(spent) : undefined),
    Tokens: count(sum(tokensOf)),
    Turns: count(sum((row) => row.turns)),
    Sessions: count(sessions),
  };
  return (
    <>
      <dl className="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name} className="card">
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {unpriced > 0 && (
        <p className="muted">
          The cost leaves out {plural(unpriced, 'session')} whose tool reports no price.
        </p>
      )}
      <div className="cards">
        {isPriced && <DayChart title="Cost" bars={bars(spent)} format={cost} />}
        <DayChart title="Tokens" bars={bars(tokensOf)} format={count} />
      </div>
    </>
  );
}

export function UsagePage(): ReactNode {
  const [filters, bind] = useFilters();
  const days = lastDays(filters.days && filters.days in PERIODS ? Number(filters.days) : 30);
  const by = (filters.by ?? 'user') as UsageQuery['by'];
  const range = { since: days[0]!.toISOString(), utcOffset: -new Date().getTimezoneOffset() };
  const usage = useQuery({
    queryKey: ['usage', range, by],
    queryFn: async () => {
      const [daily, grouped] = await Promise.all([
        api.usage({ ...range, by: 'day' }),
        api.usage({ ...range, by, limit: MOST_ROWS }),
      ]);
      return { daily, grouped, group: by };
    },
    placeholderData: keepPreviousData,
  });
  return (
    <Page
      title="Usage"
      summary="Of the sessions that you may view, by the day on which each began"
      actions={<Select aria-label="Period" options={PERIODS} {...bind('days', '30')} />}
    >
      <Loaded query={usage}>
        {({ daily, grouped, group }) =>
          daily.length === 0 ? (
            <Empty icon={ChartColumn} title="No usage in this period">
              <p>Tokens and cost come from each tool’s own records, after each turn.</p>
            </Empty>
          ) : (
            <>
              <Totals days={days} daily={daily} />
              <Section
                title={grouped.length < MOST_ROWS ? 'Where it went' : `The dearest ${MOST_ROWS}`}
                actions={<Select aria-label="Grouping" options={GROUPS} {...bind('by', 'user')} />}
              >
                <Table
                  label="Usage"
                  head={['Name', 'Sessions', 'Turns', 'Tokens', 'Cost']}
                  numeric={1}
                  rows={grouped.map((row, at) => [
                    at,
                    group === 'session' ? (
                      <Link key="name" href={`/sessions/${row.name}`}>
                        {row.name}
                      </Link>
                    ) : (
                      row.name || 'No repository'
                    ),
                    row.sessions,
                    row.turns,
                    count(tokensOf(row)),
                    cost(row.costUsd),
                  ])}
                />
              </Section>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
