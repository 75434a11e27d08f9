import { resolve } from 'node:path';
import { musterHome } from '#home';
import { startWorker } from '../../../worker/src/main.js';
import { announceReady, closeOnSignal } from '../local/foreground.js';
import { pairs, type WorkerFlags } from '../options.js';

interface Options extends WorkerFlags {
  join?: string;
  token?: string;
  allowHttp?: boolean;
}

export default async function worker(options: Options): Promise<void> {
  const running = await startWorker({
    home: musterHome(),
    url: options.join,
    token: options.token?.trim(),
    name: options.name,
    allowHttp: options.allowHttp ?? false,
    share: options.share ?? false,
    allowBypass: options.allowBypass ?? false,
    labels: pairs('--label', options.label),
    roots: (options.root ?? []).map((root) => resolve(root)),
    toolPaths: pairs('--tool-path', options.toolPath),
  });
  closeOnSignal(() => running.close());
  await running.online.catch(async (error: unknown) => {
    await running.close();
    throw error;
  });
  announceReady({});
}
