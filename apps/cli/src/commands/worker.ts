import { startWorker } from '../../../worker/src/main.js';
import { localMachine } from '../connect.js';
import { announceReady, closeOnSignal } from '../local/foreground.js';
import { note } from '../output/print.js';
import { keepFlags, withLastFlags, workerOptions, type JoinFlags } from '../worker-flags.js';

export default async function worker(given: JoinFlags): Promise<void> {
  const flags = withLastFlags(given);
  const running = await startWorker(workerOptions(flags));
  closeOnSignal(() => running.close());
  keepFlags(flags);
  const { name } = localMachine()!;
  if (flags.name && flags.name !== name) note(`This machine joined as ${name}, and keeps that name.`);
  await running.online.catch(async (error: unknown) => {
    await running.close();
    throw error;
  });
  announceReady({});
}
