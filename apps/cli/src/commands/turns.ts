import { allPages } from '#client';
import type { Turn } from '#protocol';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { describeTurns } from '../output/describe-turn.js';
import { note, printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function turns(options: SessionOption & { all?: boolean }): Promise<void> {
  const client = connect();
  const session = await pickSession(client, options.session, 'read');
  const found = options.all
    ? await allPages<Turn>((last, limit) => client.turns(session, { after: last?.number ?? 0, limit }))
    : await client.turns(session);

  printResult(options, found, describeTurns);
  if ((found[0]?.number ?? 1) > 1) note(`These are the latest ${found.length}. Add --all for the rest.`);
  if (found.length === 0 && !options.json) note('No turns yet. Send one with `muster send`.');
}
