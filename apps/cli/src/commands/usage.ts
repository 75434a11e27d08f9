import { allPages } from '#client';
import type { UsageQuery, UsageRow } from '#protocol';
import { describeCost } from '#timeline/words';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { table } from '../output/layout.js';
import { note, printResult } from '../output/print.js';

const COUNTS = [
  'sessions',
  'turns',
  'inputTokens',
  'outputTokens',
  'cacheReadTokens',
  'cacheCreationTokens',
] as const;

function cells(name: string, rows: UsageRow[]): string[] {
  const sum = (field: (typeof COUNTS)[number] | 'costUsd' | 'unpriced'): number =>
    rows.reduce((total, row) => total + (row[field] ?? 0), 0);
  const cost =
    sum('unpriced') === sum('sessions') ? '-' : describeCost(sum('costUsd')) + (sum('unpriced') ? '+' : '');
  return [name, ...COUNTS.map((field) => sum(field).toLocaleString('en')), cost];
}

export default async function usage(options: JsonOption & UsageQuery): Promise<void> {
  const client = connect();
  const { by, session, since, until } = options;
  const utcOffset = -new Date().getTimezoneOffset();
  const rows = await allPages<UsageRow>((_last, limit, offset) =>
    client.usage({ by, session, since, until, utcOffset, offset, limit }),
  );
  printResult(options, rows, () =>
    table(
      [by.toUpperCase(), 'SESSIONS', 'TURNS', 'IN', 'OUT', 'CACHE READ', 'CACHE WRITTEN', 'COST'],
      [
        ...rows.map((row) => cells(row.name || '(none)', [row])),
        ...(rows.length > 1 ? [cells('(total)', rows)] : []),
      ],
    ),
  );
  if (options.json) return;
  if (rows.length === 0) note('No usage has been reported.');
  else if (rows.some(({ unpriced }) => unpriced > 0))
    note('A - or + marks sessions whose tool reports no price.');
}
