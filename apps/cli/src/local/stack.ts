import { randomBytes } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { MusterClient } from '#client';
import { readState, writeState, type Login } from '#home';
import { DEFAULT_PORT } from '#protocol/plain';
import { localMachine, saveLogin } from '../connect.js';
import { note } from '../output/print.js';
import { freePort, startPostgres, startRedis, stopServices, type Service } from '../services/index.js';
import { workerFlagArguments, type WorkerFlags } from '../worker-flags.js';
import { Supervised } from './child.js';
import { holdControl, servicesDir } from './control.js';
import { announceStep } from './foreground.js';

/** A server that was adopted is no child of ours, so its end can only be looked for. */
const SERVICE_CHECK_MS = 1000;

export interface StackOptions extends WorkerFlags {
  port?: number;
  worker: boolean;
}

function isRunning({ pid }: Service): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function workerArguments(url: string, flags: WorkerFlags): string[] {
  // The first thing that people try is an agent in the folder where they started Muster.
  const root = flags.root ?? [homedir(), process.cwd()].filter((dir, at) => at === 0 || dir !== '/');
  return ['worker', '--fresh', `--join=${url}`, ...workerFlagArguments({ ...flags, root })];
}

/** Postgres, Redis, a coordinator and a worker on this machine. Any of them that ends is started again. */
export class Stack {
  private services: [postgres: Service, redis: Service] | undefined;
  private coordinator: Supervised | undefined;
  private worker: Supervised | undefined;
  private watch: NodeJS.Timeout | undefined;
  private startingServices: Promise<unknown> | undefined;
  private stopping = false;

  constructor(
    private readonly home: string,
    private readonly options: StackOptions,
  ) {}

  async start(): Promise<Login> {
    await holdControl(this.home, () => started);
    const started: Promise<Login> = this.bringUp();
    return started.catch(async (error: unknown) => {
      await this.stop();
      throw error;
    });
  }

  async stop(): Promise<void> {
    this.stopping = true;
    clearTimeout(this.watch);
    await this.worker?.stop();
    await this.coordinator?.stop();
    if (!this.startingServices) return;
    await this.startingServices;
    await stopServices(servicesDir(this.home));
  }

  private async bringUp(): Promise<Login> {
    const { port, token } = await this.settings();
    const login = { url: `http://127.0.0.1:${port}`, token };
    announceStep('Starting Postgres and Redis');
    await this.startServices();

    announceStep(`Starting the coordinator${this.options.worker ? ' and the worker' : ''}`);
    this.coordinator = new Supervised(this.home, ['coordinator', `--port=${port}`], () => ({
      ...process.env,
      DATABASE_URL: this.services?.[0].url,
      REDIS_URL: this.services?.[1].url,
      MUSTER_ADMIN_TOKEN: token,
    }));
    const listening = this.coordinator.start();
    await Promise.all([listening, this.options.worker && this.startWorker(login, listening)]);

    announceStep();
    saveLogin(login);
    this.watchServices();
    return login;
  }

  /** The port and the admin's token stay the same from one start to the next, as far as they can. */
  private async settings(): Promise<{ port: number; token: string }> {
    const file = join(this.home, 'up.json');
    const saved = readState<{ port: number; token: string }>(file);
    const port = await freePort((this.options.port ?? saved?.port ?? DEFAULT_PORT) || undefined);
    if (this.options.port && port !== this.options.port) {
      throw new Error(`Port ${this.options.port} is taken. Give another with --port, or leave it out.`);
    }
    const settings = { port, token: saved?.token ?? `muster_user_${randomBytes(24).toString('hex')}` };
    writeState(file, settings);
    return settings;
  }

  /** A worker that has joined starts alongside the coordinator, and keeps trying until it answers. */
  private async startWorker(login: Login, listening: Promise<void>): Promise<void> {
    const invite = localMachine() ? undefined : await listening.then(() => new MusterClient(login).invite());
    if (this.stopping) return;
    const env = { ...process.env, MUSTER_JOIN_TOKEN: invite?.token };
    this.worker = new Supervised(this.home, workerArguments(login.url, this.options), () => env);
    await this.worker.start();
  }

  private async startServices(): Promise<void> {
    const dir = servicesDir(this.home);
    const starts = [startPostgres(dir), startRedis(dir)] as const;
    this.startingServices = Promise.allSettled(starts);
    await this.startingServices;
    const before = this.services;
    this.services = await Promise.all(starts);
    if (before?.some(({ url }, at) => url !== this.services?.[at]?.url)) this.coordinator?.refresh();
  }

  private watchServices(): void {
    if (this.stopping) return;
    this.watch = setTimeout(() => {
      const repair = this.services?.every(isRunning) ? Promise.resolve() : this.startServices();
      void repair
        .catch((error: Error) => note(`muster: ${error.message}`))
        .finally(() => this.watchServices());
    }, SERVICE_CHECK_MS);
  }
}
