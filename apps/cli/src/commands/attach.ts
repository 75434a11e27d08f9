import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { membershipFile, readState, type Membership } from '#home';
import type { Session } from '#protocol';
import { attachCommand, paneFitter } from '#tmux';
import { connect, localMachine } from '../connect.js';
import { CliError } from '../exit.js';
import type { SessionOption } from '../options.js';
import { pickSession } from '../terminal.js';

/** Machines often have the same socket path, so the path alone could lead to some other agent. */
function isOnThisHost({ machineId, pane }: Session): boolean {
  const besideSocket = pane && readState<Membership>(membershipFile(dirname(dirname(pane.socket))));
  return [localMachine(), besideSocket].some((machine) => machine?.id === machineId);
}

export default async function attach(options: SessionOption): Promise<void> {
  const client = connect();
  const session = await client.session(await pickSession(client, options.session, 'change'));
  const { name, status, machine, pane } = session;
  if (!pane || status === 'lost')
    throw new Error(`${name} is ${status}, and has no pane that you may attach to.`);

  if (session.adopted) {
    throw new Error(
      `${name} is the pane ${pane.id} of a person's own tmux on ${machine}. Go to it with \`tmux -S ${pane.socket} attach -t ${pane.id}\`.`,
    );
  }
  if (!isOnThisHost(session)) {
    throw new Error(`${name} runs on ${machine}. Log in there, and run \`muster attach -s ${name}\`.`);
  }
  if (!process.stdin.isTTY)
    throw new CliError('usage', 'attach needs a terminal. Without one, use `muster capture`.');

  const fitter = paneFitter(pane.socket, pane.id);
  fitter.fit(process.stdout);
  process.stdout.on('resize', () => fitter.fit(process.stdout));
  // When the terminal closes, tmux ends by itself, and the size is still put back.
  process.on('SIGHUP', () => undefined);
  const [program, ...args] = attachCommand(pane.socket, pane.id);
  const [code] = await once(spawn(program!, args, { stdio: 'inherit' }), 'exit').finally(() =>
    fitter.restore(),
  );
  if (code !== 0) process.exitCode = 1;
}
