import { resolveOwnerProcess } from '#identity';
import { connect, localMachine } from './connect.js';
import type { SessionOption } from './options.js';
import { printResult } from './output/print.js';
import { pickSession } from './terminal.js';

export async function setLock(release: boolean, options: SessionOption): Promise<void> {
  const client = connect();
  const reference = await pickSession(client, options.session, 'change');
  const machine = localMachine();
  const owner = resolveOwnerProcess();
  if (!machine) throw new Error("No worker has joined from this home. Run this on the session's machine.");
  if (!owner) throw new Error('The process that ran this command cannot be found, so it can hold no lock.');

  const { pid, startedAt, command } = owner;
  const session = await client.lock(reference, { machine: machine.id, holder: { pid, startedAt }, release });
  printResult(options, session, ({ workspace }) =>
    release
      ? `${workspace} is unlocked.`
      : `${workspace} is locked for as long as ${command} (${pid}) lives.`,
  );
}
