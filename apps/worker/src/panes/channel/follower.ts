import { isDeepStrictEqual } from 'node:util';
import {
  channels,
  type AgentEvent,
  type ChannelCursor,
  type ChannelHost,
  type ChannelName,
  type ChannelProgress,
  type PendingCommand,
} from '#tools';
import { modifiedAt, readText, searchFiles } from './files.js';
import { LineReader } from './line-reader.js';
import { Watches } from './watches.js';

/** How often files are read when the OS has no watch left to give. */
const UNWATCHED_POLL_MS = 250;

/** Follows one pane's event channel from a cursor. Each batch of events comes with the cursor after it. */
export class ChannelFollower {
  /** What a dialog could be about, as of the last read. A change comes as a batch, even with no events. */
  pending: PendingCommand[] = [];
  /** The tool is not ready for a prompt. A change comes as a batch too. */
  isStarting = false;

  private readonly reader = new LineReader();
  private readonly watches = new Watches(() => this.drain());
  private timer: NodeJS.Timeout | undefined;
  private title: string | undefined;
  private closed = false;

  constructor(
    private readonly name: ChannelName,
    private cursor: ChannelCursor,
    private readonly pid: number,
    private readonly onEvents: (events: AgentEvent[], cursor: ChannelCursor) => void,
  ) {
    this.wakeAt(Date.now());
  }

  /** Reads what is there now, synchronously. */
  drain(): void {
    if (this.closed) return;
    const { events, cursor, wakeAt, pending = [], isStarting = false } = this.read();
    const isNews =
      events.length > 0 || isStarting !== this.isStarting || !isDeepStrictEqual(pending, this.pending);
    this.pending = pending;
    this.isStarting = isStarting;
    this.cursor = cursor;
    this.wakeAt(wakeAt);
    if (isNews) this.onEvents(events, cursor);
  }

  /** A new title means that the agent did something, even on a network file system that tells no watcher. */
  noteTitle(title: string): void {
    if (title === this.title) return;
    this.title = title;
    this.wakeAt(Date.now());
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.watches.keepOnly(new Set());
  }

  /** Exactly the files that the channel reads are watched, each from before it is read. */
  private read(): ChannelProgress<ChannelCursor> {
    const paths = new Set<string>();
    let allWatched = true;
    const watched = (path: string): string => {
      paths.add(path);
      if (!this.watches.add(path)) allWatched = false;
      return path;
    };
    const host: ChannelHost = {
      pid: this.pid,
      now: Date.now(),
      lines: (path, offset) => this.reader.lines(watched(path), offset),
      text: (path) => readText(watched(path)),
      modifiedAt,
      search: searchFiles,
    };
    const progress = channels[this.name].read(this.cursor, host);
    this.watches.keepOnly(paths);
    if (allWatched) return progress;
    return { ...progress, wakeAt: Math.min(progress.wakeAt ?? Infinity, host.now + UNWATCHED_POLL_MS) };
  }

  private wakeAt(at: number | undefined): void {
    clearTimeout(this.timer);
    if (at === undefined || this.closed) return;
    this.timer = setTimeout(() => this.drain(), Math.max(0, at - Date.now()));
  }
}
