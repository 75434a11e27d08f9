import { EventEmitter } from 'node:events';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { inBackground, log } from '#log';
import { Call, CALL_QUEUE, JOBS, parseToolSessionReply, queuePrefix, type Welcome } from '#protocol';
import { WorkerConfig } from '../config.js';
import { Dispatcher } from './dispatcher.js';
import { Lease } from './lease.js';
import { relayConnector } from './relay-connector.js';

const RECONNECT_MS = 250;

/** Takes this machine's jobs from BullMQ for as long as the lease is held. */
@Injectable()
export class QueueConsumer extends EventEmitter<{ drive: [job: unknown] }> implements OnModuleDestroy {
  private current: { worker: Worker; connection: Redis } | undefined;
  private lastFault = '';

  constructor(
    private readonly config: WorkerConfig,
    private readonly lease: Lease,
    private readonly dispatcher: Dispatcher,
  ) {
    super();
    lease.on('held', (welcome) => this.start(welcome));
    lease.on('lost', () => this.stop());
  }

  onModuleDestroy(): void {
    this.stop();
  }

  private start({ redisDb, now }: Welcome): void {
    const { id, key } = this.config.machine;
    const { endpoint, signal } = this.lease;
    const connection = new Redis({
      Connector: relayConnector(endpoint, signal, (reason) => this.report(reason)),
      username: id,
      password: key,
      db: redisDb,
      maxRetriesPerRequest: null,
      disableClientInfo: true,
      retryStrategy: () => (signal.aborted ? null : RECONNECT_MS),
    });
    connection.on('ready', () => (this.lastFault = ''));
    connection.on('error', (error) => this.report(error.message));

    const worker = new Worker(
      CALL_QUEUE,
      // The job is complete once its calls are journalled. Their results go up by the spool.
      async (job) => {
        // An older job may hold a send whose cancel is in a later one. Both come again, together.
        if (signal.aborted || job.timestamp < now) return;
        if (job.name === JOBS.drive) this.emit('drive', job.data);
        else this.dispatcher.accept(parseToolSessionReply(job.data, Call).calls);
      },
      // BullMQ never repeats a job. The coordinator enqueues a new one, and the journal tells the repeat.
      { connection, prefix: queuePrefix(id), maxStalledCount: 0, runRetryDelay: RECONNECT_MS },
    );
    worker.on('error', (error) => signal.aborted || this.report(error.message));
    this.current = { worker, connection };
  }

  private stop(): void {
    if (!this.current) return;
    const { worker, connection } = this.current;
    this.current = undefined;
    inBackground('close the queue', worker.close(true));
    connection.disconnect();
  }

  private report(fault: string): void {
    if (fault !== this.lastFault)
      log.warn({ reason: fault }, 'cannot take calls from the queue; trying again');
    this.lastFault = fault;
  }
}
