import { isDeepStrictEqual } from 'node:util';
import stripAnsi from 'strip-ansi';
import { log } from '#log';
import { hasNoAgent, MODES, type Mode, type PaneState } from '#protocol';
import { PaneGoneError, TmuxUnavailableError } from '#tmux';
import { UNREAD, channels, SlowProfile, type AgentEvent, type Profile, type Reading } from '#tools';
import { noteLimit, noteSessionNews } from './channel-news.js';
import { ChannelFollower, type ChannelCursor } from './channel/index.js';
import { hasLapsed, pastBanner, trackLimit } from './limit.js';
import type { HostFrame, PaneHost } from './pane-host.js';
import type { PaneJournal } from './pane-journal.js';
import { PasteLedger } from './paste-ledger.js';
import { Readers } from './readers.js';
import type { PaneRecord } from './records.js';
import { nextStatus, STARTING, type Status } from './status.js';
import { isTurnEvent, TurnTracker } from './turn-tracker.js';
import { describeExit, modeOf, type View } from './view.js';
import { Watcher } from './watcher.js';

/** Timers stand still while a machine sleeps, so a far reset time is checked against the clock this often. */
const CLOCK_CHECK_MS = 60_000;

const COVERED = 'the agent is not in the foreground of its pane';

interface InputState {
  /** The tool has been seen to read what it is sent. */
  proven: boolean;
  /** The last probe got no echo. */
  isDeaf: boolean;
  straySpaces: number;
  /** The caret before a probe that was typed behind text, and is still unanswered. */
  probedFrom?: string;
  droppedPastes: number;
}

/** One agent's pane. It reads the screen and the tool's channel, and reports each change. It presses no key. */
export class Pane {
  readonly tracker: TurnTracker;
  readonly pastes: PasteLedger;
  readonly readers: Readers;
  readonly watcher: Watcher;

  /** The latest look, or null when that failed. */
  view: View | null = null;
  /** A stop has arrived, so no other sequence goes on. */
  stopping = false;
  choiceShownAt = 0;
  /** An answer's last key has been pressed, and the dialog has yet to settle. */
  isAnswering = false;
  /** What is known of the way keys take to the agent. */
  readonly input: InputState = { proven: false, isDeaf: false, straySpaces: 0, droppedPastes: 0 };
  /** The last mode that the screen showed. A dialog hides it. */
  lastMode: Mode | undefined;

  private status: Status;
  private follower: ChannelFollower | undefined;
  private closed = false;

  constructor(
    readonly record: PaneRecord,
    readonly profile: Profile,
    readonly host: PaneHost,
    readonly journal: PaneJournal,
    private readonly allowsBypass: boolean,
    private readonly onLook: (pane: Pane) => void,
  ) {
    const { channel } = profile;
    this.readers = new Readers(profile);
    this.watcher = new Watcher(() => this.read(), host.pollMs);
    this.pastes = new PasteLedger(record.sessionId, this.readers, journal);
    this.tracker = new TurnTracker(
      record,
      this.pastes,
      this.readers,
      journal,
      !!channel && !!channels[channel].silentInterrupts,
    );
    // While no worker watched, the dialog may have given way to a look-alike, so its id is not kept.
    this.status = { state: { ...(record.state ?? STARTING), choice: null } };
    if (channel && record.cursor && !this.isGone) {
      this.follower = new ChannelFollower(channel, record.cursor, host.pid ?? 0, (events, cursor) =>
        this.heard(events, cursor),
      );
    }
  }

  get sessionId(): string {
    return this.record.sessionId;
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

  amend(change: Partial<PaneRecord>): void {
    this.journal.panes.set(this.sessionId, Object.assign(this.record, change));
  }

  /** For a coordinator that may have forgotten it. */
  repeatState(): void {
    if (this.record.state)
      this.journal.spool.push({ type: 'pane', sessionId: this.sessionId, state: this.record.state });
  }

  /** Makes the open choice's id stale, even if the next dialog looks just the same. */
  retireChoice(): void {
    this.status = { ...this.status, state: { ...this.state, choice: null } };
  }

  /** Stops watching. The agent is not touched. */
  close(): void {
    this.closed = true;
    this.follower?.close();
    this.watcher.stop();
  }

  private async read(): Promise<void> {
    if (this.closed) return;
    try {
      const frame = await this.host.snapshot();
      if (!this.closed) this.saw(frame);
    } catch (err) {
      this.view = null;
      if (this.closed) return;
      if (err instanceof PaneGoneError) this.gone('lost', 'its pane is gone');
      else if (err instanceof SlowProfile)
        this.publish({ state: { ...STARTING, status: 'unknown', detail: err.message } });
      // Once tmux is back, every pane is read again.
      else if (!(err instanceof TmuxUnavailableError))
        log.error({ err, session: this.sessionId }, 'cannot read a pane');
    }
    this.onLook(this);
  }

  private saw(frame: HostFrame): void {
    const raw = frame.covered ? UNREAD : this.readers.screen(frame);
    this.view = { frame, reading: raw };
    // In a person's pane the agent may be started again, but that is not this session's agent.
    if (frame.exit || this.isGone) return this.gone('exited', frame.departure ?? describeExit(frame));

    // The channel is read after the screen, so it is never the older of the two.
    this.follower?.noteTitle(frame.title);
    this.follower?.drain();

    const now = performance.now();
    const turnEndsAt = this.tracker.onScreen({ frame, reading: pastBanner(raw) }, now);
    const view = (this.view = { frame, reading: this.pastLimit(raw) });
    if (view.reading.mode !== 'unknown') this.sawMode(view.reading.mode);
    const { modeTarget, limit, launchedAt } = this.record;
    if (view.reading.status === 'idle' && modeOf(this.profile, view) === modeTarget)
      this.reachedMode(modeTarget);

    this.publish(
      nextStatus(this.status, {
        now,
        reading: view.reading,
        permission: this.readers.permission(view.reading.dialog, this.follower?.pending ?? []),
        turnIsOpen: this.tracker.isBusy,
        composerIsOurs: this.pastes.ownsComposer(view),
        startsBy: now + launchedAt + this.profile.startupMs - Date.now(),
        toolIsStarting: !!this.follower?.isStarting,
        profile: this.profile,
        isAnswering: this.isAnswering,
        modeTarget: this.record.modeTarget,
        resetsAt: limit?.resetsAt ?? null,
        strange: () => ({
          screen: stripAnsi(frame.text).trimEnd(),
          detail: frame.covered ? COVERED : this.readers.fault,
        }),
      }),
    );
    const lapsesAt =
      limit?.resetsAt && !hasLapsed(limit, Date.now())
        ? now + Math.min(limit.resetsAt - Date.now(), CLOCK_CHECK_MS)
        : undefined;
    this.watcher.lookAt(
      Math.min(...[turnEndsAt, this.status.changesAt, lapsesAt].map((at) => at ?? Infinity)),
    );
  }

  /** A limit's banner stays up. It no longer counts once the limit has ended, or while a later turn runs. */
  private pastLimit(reading: Reading): Reading {
    if (this.tracker.isBusy) return pastBanner(reading);
    const limit = trackLimit(this.record.limit, reading, Date.now());
    if (limit !== this.record.limit) this.amend({ limit });
    return hasLapsed(limit, Date.now()) ? pastBanner(reading) : reading;
  }

  /** A person can change the mode by hand, and a relaunch must not come back in a looser one. */
  private sawMode(mode: Mode): void {
    const before = this.lastMode;
    this.lastMode = mode;
    if (this.record.modeTarget) return;
    if (mode === 'bypass' && !this.allowsBypass) return this.leaveBypass();
    if (!before || before === mode) return;
    const launched = this.journal.launches.get(this.sessionId)?.mode ?? before;
    if (MODES.indexOf(mode) < MODES.indexOf(launched)) this.journal.amendLaunch(this.sessionId, { mode });
  }

  /** Arguments, settings and a person's keys can all lead there. Turns are held until it has been left. */
  private leaveBypass(): void {
    const { cycle, asking } = this.profile.mode!;
    const launched = this.journal.launches.get(this.sessionId)?.mode;
    const modeTarget = launched && launched !== 'bypass' && cycle.includes(launched) ? launched : asking;
    this.amend({ modeTarget });
    this.journal.reportEvent(this.sessionId, {
      kind: 'log',
      message: `This machine does not allow bypass mode (see --allow-bypass), so turns wait for ${modeTarget} mode.`,
    });
  }

  private reachedMode(mode: Mode): void {
    this.amend({ modeTarget: null });
    this.journal.amendLaunch(this.sessionId, { mode });
  }

  private heard(events: AgentEvent[], cursor: ChannelCursor): void {
    this.amend({ cursor });
    for (const event of events) {
      noteSessionNews(this.journal, this.sessionId, this.profile, event);
      if (isTurnEvent(event)) this.tracker.onEvent(event);
    }
    void this.watcher.look();
  }

  private gone(status: 'exited' | 'lost', detail: string): void {
    this.watcher.stopPolling();
    if (this.state.status === status || this.state.status === 'lost') return;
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
    // A tool that has been through a dialog of its own or a strange screen may have started afresh.
    if (status.state.status === 'unknown' || (status.state.choice && !this.record.turn))
      this.input.proven = false;
    if (status.state.choice?.id !== this.state.choice?.id) this.choiceShownAt = performance.now();
    this.status = status;
    if (this.stopping || isDeepStrictEqual(status.state, this.record.state)) return;
    if (status.state.status === 'limited' && this.record.state?.status !== 'limited')
      noteLimit(this.journal, this.sessionId, status.state);
    this.amend({ state: status.state });
    this.journal.spool.push({ type: 'pane', sessionId: this.sessionId, state: status.state });
  }
}
