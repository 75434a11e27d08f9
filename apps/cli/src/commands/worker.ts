import { startWorker } from '../../../worker/src/main.js';
import { announceReady, closeOnSignal } from '../local/foreground.js';
import { workerOptions, type JoinFlags } from '../options.js';

export default async function worker(flags: JoinFlags): Promise<void> {
  const running = await startWorker(workerOptions(flags));
  closeOnSignal(() => running.close());
  await running.online.catch(async (error: unknown) => {
    await running.close();
    throw error;
  });
  announceReady({});
}
