import { allPages } from '#client';
import type { Turn } from '#protocol';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { TURN_LIST } from '../output/describe-turn.js';
import { printList } from '../output/print-list.js';
import { note } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function turns(options: SessionOption & { all?: boolean }): Promise<void> {
  const client = connect();
  const session = await pickSession(client, options.session, 'read');
  const found = options.all
    ? await allPages<Turn>((last, limit) => client.turns(session, { after: last?.number ?? 0, limit }))
    : await client.turns(session);

  printList(options, found, TURN_LIST);
  if ((found[0]?.number ?? 1) > 1) note(`These are the latest ${found.length}. Add --all for the rest.`);
}
