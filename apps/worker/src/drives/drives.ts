import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { z } from 'zod';
import { inBackground } from '#log';
import { parseToolSessionReply, type ClaimedDrive } from '#protocol';
import { judge, NO_STEPS } from '#timeline';
import { WorkerConfig } from '../config.js';
import { Lease } from '../link/lease.js';
import { QueueConsumer } from '../link/queue-consumer.js';
import { Spool } from '../link/spool.js';
import { Store, type Table } from '../store/store.js';
import { Apps } from './apps.js';
import { Asker } from './asker.js';
import { DriveLink, isRetryable } from './drive-link.js';
import type { Amend, DriveNote } from './drive-note.js';
import { DriveRun, type DriveEnding } from './drive-run.js';
import { PageOpener } from './page-opener.js';
import { Seal } from './seal.js';
import { failed } from './step-runner.js';

/** A coordinator that is restored from a backup may offer a drive again, and gets its result and no second run. */
const REMEMBER_MS = 7 * 86_400_000;

const Addressed = z.object({ drive: z.string() });

/** Takes this machine's drives, one at a time. */
@Injectable()
export class Drives implements OnModuleDestroy {
  private readonly notes: Table<DriveNote>;
  private current: DriveRun | undefined;
  private isBusy = false;
  private isDue = false;
  private isStopping = false;

  constructor(
    private readonly config: WorkerConfig,
    private readonly store: Store,
    private readonly spool: Spool,
    private readonly link: DriveLink,
    private readonly opener: PageOpener,
    private readonly apps: Apps,
    lease: Lease,
    queue: QueueConsumer,
  ) {
    this.notes = store.table('drive');
    lease.on('held', () => this.undelivered().length > 0 && this.look());
    queue.on('drive', (job) => {
      const id = Addressed.safeParse(job).data?.drive;
      if (id !== undefined && id === this.current?.drive.id) this.current.hear(parseToolSessionReply(job));
      else this.look();
    });
  }

  /** Those whose result the coordinator does not have. */
  undelivered(): DriveNote[] {
    return [...this.notes.rows.values()].filter(
      ({ id, deliveredAt }) => !deliveredAt && id !== this.current?.drive.id,
    );
  }

  /** For when a drive may be waiting. */
  look(): void {
    this.isDue = true;
    if (this.isBusy) return;
    this.isBusy = true;
    inBackground(
      'take a drive',
      this.work().finally(() => (this.isBusy = false)),
    );
  }

  onModuleDestroy(): void {
    this.isStopping = true;
    this.current?.hear({ calls: [], done: true, closure: { stopped: true } });
  }

  private async work(): Promise<void> {
    this.notes.deleteWhere(({ deliveredAt = Infinity }) => Date.now() - deliveredAt > REMEMBER_MS);
    while (this.isDue && !this.isStopping) {
      for (const note of this.undelivered()) await this.deliver(note);
      this.isDue = false;
      const drive = await this.link.claim();
      if (!drive) continue;
      this.isDue = true;
      const known = this.notes.get(drive.id);
      if (known) await this.link.result(drive.id, known.result!);
      else await this.run(drive);
    }
  }

  private amending(note: DriveNote): Amend {
    return (change) => {
      if (!this.isStopping) this.notes.set(note.id, Object.assign(note, change));
    };
  }

  private async run(drive: ClaimedDrive): Promise<void> {
    const { id, sessionId } = drive;
    const note: DriveNote = { id, ignored: [], tally: NO_STEPS, nextSeq: 0, unsent: [], asks: 0 };
    const { link, opener, apps } = this;
    this.current = new DriveRun(drive, note, {
      link,
      opener,
      apps,
      seal: new Seal(this.config.machine.key),
      amend: this.amending(note),
      flush: () => this.store.flush(),
      announce: (event) => sessionId && this.spool.push({ type: 'event', sessionId, event }),
    });
    this.conclude(note, await this.current.run());
    this.current = undefined;
  }

  private conclude(note: DriveNote, ending: DriveEnding): void {
    const { applied, ignored, url, filmed = false, begun, unsent } = note;
    const cutShort = begun
      ? [
          {
            ...begun,
            ms: 0,
            ...failed('interrupted', 'The worker stopped during this call, so it may or may not have acted.'),
          },
        ]
      : [];
    const result = {
      ...judge(note.tally, ending),
      applied,
      ignored,
      url,
      filmed,
      interrupted: ending.interrupted,
    };
    this.amending(note)({ result, begun: undefined, unsent: [...unsent, ...cutShort] });
  }

  /** Throws while the coordinator is away. It is tried again at the next lease or job. */
  private async deliver(note: DriveNote): Promise<void> {
    const amend = this.amending(note);
    if (!note.result)
      this.conclude(note, {
        broke: 'The worker restarted during the drive, and no step was run again.',
        interrupted: true,
      });
    const unlessRefused = (error: unknown): void => {
      if (isRetryable(error)) throw error;
    };
    if (note.asking ?? note.unsent[0]) await new Asker(this.link, note, amend).flush().catch(unlessRefused);
    await this.link.result(note.id, note.result!).catch(unlessRefused);
    amend({ deliveredAt: Date.now(), asking: undefined, unsent: [] });
  }
}
