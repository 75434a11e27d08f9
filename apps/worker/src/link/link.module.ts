import { join } from 'node:path';
import { Module, type OnApplicationShutdown } from '@nestjs/common';
import { WorkerConfig } from '../config.js';
import { Store } from '../store/store.js';
import { Dispatcher } from './dispatcher.js';
import { Lease } from './lease.js';
import { QueueConsumer } from './queue-consumer.js';
import { Spool } from './spool.js';
import { Uplink } from './uplink.js';

@Module({
  providers: [
    {
      provide: Store,
      inject: [WorkerConfig],
      useFactory: ({ dir }: WorkerConfig) => new Store(join(dir, 'journal.jsonl')),
    },
    Lease,
    Spool,
    Uplink,
    Dispatcher,
    QueueConsumer,
  ],
  exports: [Store, Lease, Spool, Dispatcher, QueueConsumer],
})
export class LinkModule implements OnApplicationShutdown {
  constructor(private readonly store: Store) {}

  onApplicationShutdown(): Promise<void> {
    return this.store.close();
  }
}
