import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { note, printResult } from '../output/print.js';

export default async function invite(options: JsonOption & { owner?: string }): Promise<void> {
  const client = connect();
  const invitation = await client.invite({ owner: options.owner });
  printResult(options, invitation, ({ token }) => token);
  if (options.json) return;
  note(
    `It works once, within a day. On the new machine, run:\n  muster worker --join ${client.endpoint.url} --token TOKEN\nWith \`worker install\` in place of \`worker\`, it becomes a service.`,
  );
}
