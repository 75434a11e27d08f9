import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { note, printResult } from '../output/print.js';

export default async function invite(options: JsonOption & { owner?: string }): Promise<void> {
  const client = connect();
  const invitation = await client.invite({ owner: options.owner });
  printResult(options, invitation, ({ token }) => token);
  if (options.json) return;
  // The token is kept out of a log.
  const token = process.stdout.isTTY && process.stderr.isTTY ? invitation.token : 'TOKEN';
  note(
    [
      'It works once, within a day. On the new machine, run:',
      `  muster worker --join ${client.endpoint.url} --token ${token}`,
      'Add --name to name it, and --share to let every member use it. With `worker install`, it becomes a service.',
    ].join('\n'),
  );
}
