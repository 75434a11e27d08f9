import { allPages } from '#client';
import type { Session } from '#protocol';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { SESSION_LIST } from '../output/describe-session.js';
import { printList } from '../output/print-list.js';
import { note } from '../output/print.js';

const PAGE = 100;

export default async function ls(options: JsonOption & { all?: boolean }): Promise<void> {
  const client = connect();
  const sessions = options.all
    ? await allPages<Session>((last, limit) => client.sessions({ ended: true, before: last?.id, limit }))
    : await client.sessions({ limit: PAGE + 1 });

  const isCut = !options.all && sessions.length > PAGE;
  printList(options, isCut ? sessions.slice(0, PAGE) : sessions, SESSION_LIST);
  if (isCut) note(`These are the latest ${PAGE}. Add --all for the rest.`);
}
