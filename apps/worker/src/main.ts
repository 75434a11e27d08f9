import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import {
  claimSocket,
  makePrivateDir,
  membershipFile,
  readState,
  workerDir,
  workerLock,
  writeState,
  type Membership,
} from '#home';
import { enterStage, log, nestLogger } from '#log';
import { tmuxFault, tmuxVersion } from '#tmux';
import type { WorkerOptions } from './config.js';
import { HealthReporter } from './health/health-reporter.js';
import { joinOnce } from './link/join.js';
import { Lease } from './link/lease.js';
import { checkOptions } from './options.js';
import { WorkerModule } from './worker.module.js';

export { checkOptions, joinOnce, type WorkerOptions };

export interface RunningWorker {
  /** Resolves once the coordinator has this worker's first report. Rejects when it turns the worker away. */
  online: Promise<void>;
  /** Leaves the agents running. */
  close(): Promise<void>;
}

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const checked = checkOptions(options);
  const fault = tmuxFault(await tmuxVersion());
  if (fault) throw new Error(`${fault}. Run \`muster doctor\` for the fix.`);

  const dir = makePrivateDir(workerDir(options.home));
  const lock = await claimSocket(workerLock(options.home));
  if (!lock) {
    throw new Error(`A worker is already running from ${options.home}. Give this one its own MUSTER_HOME.`);
  }

  const machine = await joinOnce(options);
  const app = await NestFactory.createApplicationContext(WorkerModule.for({ ...checked, dir, machine }), {
    logger: nestLogger,
    abortOnError: false,
  });
  enterStage('serving');

  const comeOnline = async (): Promise<void> => {
    await app.get(Lease).first;
    // A new address is kept only once it has proved to be this machine's coordinator.
    const file = membershipFile(options.home);
    if (readState<Membership>(file)?.url !== machine.url) writeState(file, machine);
    await app.get(HealthReporter).first;
    log.info({ machine: machine.name, url: machine.url, roots: checked.roots }, 'worker is online');
  };
  const close = async (): Promise<void> => {
    await app.close();
    lock.close();
  };
  return { online: comeOnline(), close };
}
