import type { AccessLevel } from '#protocol';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function grant(user: string, level: AccessLevel, options: SessionOption): Promise<void> {
  const client = connect();
  const granted = await client.grant(await pickSession(client, options.session, 'change'), { user, level });
  printResult(options, granted, () => `The access of ${user} is now ${level}.`);
}
