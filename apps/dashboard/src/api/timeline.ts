import type { TimelineEntry } from '#protocol';
import { MAX_PAGE_SIZE } from '#protocol/plain';
import { api } from './client.js';
import { Store } from './store.js';
import { stream } from './stream.js';

const FIRST_ENTRIES = 200;

/** The end of a session's timeline, live, and as much of the rest as has been asked for. */
export class Timeline {
  readonly store = new Store(() => ({ entries: [...this.entries], hasEarlier: this.from > 0 }));

  private entries: TimelineEntry[] = [];
  /** The `seq` before the first entry. */
  private from: number;

  constructor(
    private readonly session: string,
    private readonly latest: number,
  ) {
    this.from = Math.max(0, latest - FIRST_ENTRIES);
  }

  follow(): () => void {
    const { session } = this;
    const last = (): number => this.entries.at(-1)?.seq ?? this.from;
    return stream.add(
      {
        request: () => ({ event: 'follow', data: { session, after: last() } }),
        hear: (message) => {
          if (message.event !== 'entry' || message.data.sessionId !== session || message.data.seq <= last())
            return;
          this.entries.push(message.data);
          // A list that is still filling would look as if its top were in sight.
          if (message.data.seq >= this.latest) this.store.changed();
        },
      },
      { event: 'unfollow', data: { session } },
    );
  }

  async readEarlier(): Promise<void> {
    const { from } = this;
    const after = Math.max(0, from - MAX_PAGE_SIZE);
    const page = from > 0 ? await api.events(this.session, { after, limit: from - after }) : [];
    if (from !== this.from) return;
    this.entries = [...page.filter(({ seq }) => seq <= from), ...this.entries];
    this.from = after;
    this.store.changed();
  }
}
