import { isDeepStrictEqual } from 'node:util';
import { log } from '#log';
import { hasNoAgent, type PaneState } from '#protocol';
import { PaneGoneError, TmuxUnavailableError, type PaneInfo, type Snapshot, type TmuxServer } from '#tmux';
import { readScreen, type AgentEvent, type Profile } from '#tools';
import { ChannelFollower, type ChannelCursor } from './channel/index.js';
import type { PaneJournal, PaneRecord } from './pane-journal.js';
import { nextStatus, STARTING, type Status } from './status.js';
import { TurnTracker } from './turn-tracker.js';
import { describeExit, type View } from './view.js';
import { Watcher } from './watcher.js';

/** One agent's pane. It reads the screen and the tool's channel, and reports each change. It presses no key. */
export class Pane {
  readonly tracker: TurnTracker;
  readonly watcher = new Watcher(() => this.read());

  /** The latest look, or null when that failed. */
  view: View | null = null;
  /** A stop has arrived, so no other sequence goes on. */
  stopping = false;
  choiceShownAt = 0;
  /** What is known of the way keys take to the agent. */
  readonly input = { proven: false, straySpaces: 0, droppedPastes: 0 };

  private status: Status;
  private follower: ChannelFollower | undefined;
  private closed = false;

  /** `process` is null for a pane that tmux no longer has. */
  constructor(
    readonly record: PaneRecord,
    readonly profile: Profile,
    readonly process: PaneInfo | null,
    readonly tmux: TmuxServer,
    readonly journal: PaneJournal,
  ) {
    this.tracker = new TurnTracker(record, profile, journal);
    // While no worker watched, the dialog may have given way to a look-alike, so its id is not kept.
    this.status = { state: { ...(record.state ?? STARTING), choice: null } };
    if (profile.channel && record.cursor && !this.isGone) {
      this.follower = new ChannelFollower(
        profile.channel,
        record.cursor,
        process?.pid ?? 0,
        (events, cursor) => this.heard(events, cursor),
      );
    }
  }

  get sessionId(): string {
    return this.record.sessionId;
  }

  /** tmux's id for the pane. A lost pane has none that is safe to use. */
  get id(): string {
    if (!this.process || this.state.status === 'lost') throw new PaneGoneError('the pane is gone');
    return this.process.id;
  }

  get state(): PaneState {
    return this.status.state;
  }

  get isGone(): boolean {
    return hasNoAgent(this.state.status);
  }

  /** Looks until `holds` is true of a fresh view. Gives null when time is up, the agent goes, or a stop comes. */
  async until(holds: (view: View) => boolean, ms: number): Promise<View | null> {
    const isOff = (): boolean => this.isGone || this.stopping;
    const held = await this.watcher.until(() => isOff() || (!!this.view && holds(this.view)), ms);
    return held && !isOff() ? this.view : null;
  }

  requestStop(): void {
    this.stopping = true;
    void this.watcher.look();
  }

  /** Makes the open choice's id stale, even if the next dialog looks just the same. */
  retireChoice(): void {
    this.status = { ...this.status, state: { ...this.state, choice: null } };
  }

  /** Stops watching. The agent is not touched. */
  close(): void {
    this.closed = true;
    this.follower?.close();
    this.watcher.cancelAlarm();
  }

  private async read(): Promise<void> {
    if (this.closed) return;
    try {
      const frame = await this.tmux.snapshot(this.id);
      if (!this.closed) this.saw(frame);
    } catch (err) {
      this.view = null;
      if (this.closed) return;
      if (err instanceof PaneGoneError) this.gone('lost', 'its pane is gone');
      // Once tmux is back, every pane is read again.
      else if (!(err instanceof TmuxUnavailableError))
        log.error({ err, session: this.sessionId }, 'cannot read a pane');
    }
  }

  private saw(frame: Snapshot): void {
    const view = (this.view = { frame, reading: readScreen(this.profile, frame) });
    if (frame.exit) return this.gone('exited', describeExit(frame));

    // The channel is read after the screen, so it is never the older of the two.
    this.follower?.noteTitle(frame.title);
    this.follower?.drain();

    const now = performance.now();
    const turnEndsAt = this.tracker.onScreen(view, now);
    this.publish(
      nextStatus(this.status, {
        now,
        reading: view.reading,
        turnIsOpen: this.tracker.isBusy,
        composerIsOurs: this.tracker.ownsComposer(view),
        startsBy: now + this.record.launchedAt + this.profile.startupMs - Date.now(),
      }),
    );
    this.watcher.lookAt(Math.min(turnEndsAt ?? Infinity, this.status.changesAt ?? Infinity));
  }

  private heard(events: AgentEvent[], cursor: ChannelCursor): void {
    this.record.cursor = cursor;
    this.journal.panes.set(this.sessionId, this.record);
    for (const event of events) this.tracker.onEvent(event);
    if (events.length > 0) void this.watcher.look();
  }

  private gone(status: 'exited' | 'lost', detail: string): void {
    if (this.state.status === status) return;
    // A reply may have been written just before the end.
    this.follower?.drain();
    this.follower?.close();
    this.follower = undefined;

    if (this.stopping) {
      this.tracker.onGone('stopped', 'the session was ended');
      // The stop's own result says that the session has ended. This is no news on top of it.
      this.status = { state: { ...STARTING, status, detail } };
      return;
    }
    this.tracker.onGone(
      status,
      status === 'exited' ? `the agent exited (${detail})` : "the agent's pane is gone",
    );
    this.publish({ state: { ...STARTING, status, detail } });
  }

  private publish(status: Status): void {
    if (status.state.choice !== this.state.choice) this.choiceShownAt = performance.now();
    this.status = status;
    if (this.stopping || isDeepStrictEqual(status.state, this.record.state)) return;
    this.record.state = status.state;
    this.journal.panes.set(this.sessionId, this.record);
    this.journal.spool.push({ type: 'pane', sessionId: this.sessionId, state: status.state });
  }
}
