import { allPages } from '#client';
import type { AuditEntry, AuditQuery } from '#protocol';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { excerpt } from '../output/layout.js';
import { printList } from '../output/print-list.js';
import { note } from '../output/print.js';

const PAGE = 100;

function row({ at, author, action, session, detail }: AuditEntry): string[] {
  const facts = Object.entries(detail)
    .filter(([field, value]) => !/^(id|turnId|address)$/.test(field) && JSON.stringify(value) !== '[]')
    .map(([field, value]) => `${field}=${excerpt(JSON.stringify(value), 70)}`);
  // This locale writes the local time as ISO does.
  return [new Date(at).toLocaleString('sv'), author, action, session ?? '', facts.join(' ')];
}

export default async function audit(
  options: JsonOption & Partial<AuditQuery> & { all?: boolean },
): Promise<void> {
  const client = connect();
  const { session, user, action, since, until } = options;
  const filters = { session, user, action, since, until };
  const entries = options.all
    ? await allPages<AuditEntry>((last, limit) => client.audit({ ...filters, before: last?.id, limit }))
    : await client.audit({ ...filters, limit: PAGE });

  printList(options, entries.toReversed(), {
    header: ['TIME', 'AUTHOR', 'ACTION', 'SESSION', 'DETAIL'],
    row,
    none: 'Nothing matches.',
  });
  if (!options.all && entries.length === PAGE) note(`These are the latest ${PAGE}. Add --all for the rest.`);
}
