import { Injectable } from '@nestjs/common';
import stripAnsi from 'strip-ansi';
import { Refusal, type CallArgs, type CallResult } from '#protocol';
import { Dispatcher } from '../link/dispatcher.js';
import { Lease } from '../link/lease.js';
import { Terminals } from './terminals.js';
import { STARTING } from './status.js';
import { WorkerConfig } from '../config.js';
import { Worktrees } from '../workspaces/worktrees.js';
import { Adopter } from './adopt/adopter.js';
import { controlsOf } from './keys/controls.js';
import { interruptTurn } from './keys/interrupt-turn.js';
import { pressKeys } from './keys/press-keys.js';
import { requireAllowed, setMode } from './keys/set-mode.js';
import { answerDialog } from './keys/answer-dialog.js';
import { sendPrompt } from './keys/send-prompt.js';
import { stopAgent } from './keys/stop-agent.js';
import { Launcher } from './launch/launcher.js';
import { PaneJournal } from './pane-journal.js';
import type { Pane } from './pane.js';
import { Panes } from './panes.js';

const MENU_CLOSES_MS = 2000;

type Lanes = (args: { sessionId: string }) => string[];

// A send presses keys only while no dialog or turn shows, and an answer or an interrupt only while one does,
// so they cannot mix. In one lane, a send that waits behind a dialog would hold up the answer to it.
const composerLane: Lanes = ({ sessionId }) => [sessionId];
const dialogLane: Lanes = ({ sessionId }) => [`${sessionId} dialog`];
const bothLanes: Lanes = (args) => [...composerLane(args), ...dialogLane(args)];

/** The `pane.*` calls. */
@Injectable()
export class PaneCalls {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly lease: Lease,
    terminals: Terminals,
    launcher: Launcher,
    adopter: Adopter,
    worktrees: Worktrees,
    { allowBypass }: WorkerConfig,
    private readonly panes: Panes,
    private readonly journal: PaneJournal,
  ) {
    dispatcher.handle('pane.check', { readOnly: true, run: (args) => launcher.check(args) });
    dispatcher.handle('pane.start', { lanes: composerLane, run: (args) => launcher.start(args) });
    dispatcher.handle('pane.recall', {
      readOnly: true,
      run: ({ sessionId }) => launcher.recall(sessionId).then(() => undefined),
    });
    dispatcher.handle('pane.resume', { lanes: composerLane, run: (args) => launcher.resume(args) });
    dispatcher.handle('pane.probe', { readOnly: true, run: (args) => adopter.probe(args) });
    dispatcher.handle('pane.adopt', { lanes: composerLane, run: (args) => adopter.adopt(args) });
    dispatcher.handle('pane.send', { lanes: composerLane, run: (args) => this.send(args) });
    dispatcher.handle('pane.cancel', { run: (args) => this.cancel(args) });
    dispatcher.handle('pane.capture', { readOnly: true, run: (args) => this.capture(args) });
    dispatcher.handle('pane.controls', {
      readOnly: true,
      run: (args) => controlsOf(this.require(args.sessionId).profile, { allowBypass }),
    });
    dispatcher.handle('pane.sync', { readOnly: true, run: (args) => this.sync(args) });
    dispatcher.handle('pane.attach', {
      run: (args) => terminals.open(this.require(args.sessionId), args.ticket),
    });
    dispatcher.handle('pane.unlimit', { lanes: bothLanes, once: true, run: (args) => this.unlimit(args) });
    dispatcher.handle('pane.answer', {
      lanes: dialogLane,
      once: true,
      run: (args, requireInTime) => answerDialog(this.require(args.sessionId), args, requireInTime),
    });
    dispatcher.handle('pane.interrupt', {
      lanes: dialogLane,
      once: true,
      run: ({ sessionId, author }) => interruptTurn(this.require(sessionId), author),
    });
    dispatcher.handle('pane.keys', {
      lanes: bothLanes,
      once: true,
      run: (args, requireInTime) =>
        pressKeys(this.require(args.sessionId), args, { allowBypass, requireInTime }),
    });
    dispatcher.handle('pane.mode', {
      lanes: composerLane,
      run: ({ sessionId, mode, author }) => {
        requireAllowed(mode, allowBypass);
        return setMode(this.require(sessionId), mode, author);
      },
    });
    dispatcher.handle('pane.stop', {
      onArrival: ({ sessionId }) => {
        panes.get(sessionId)?.requestStop();
        worktrees
          .stopOf(sessionId)
          .abort(new Refusal('E_NO_AGENT', 'The session was stopped.', 'Start a new one.'));
      },
      lanes: composerLane,
      run: (args) => this.stop(args).finally(() => worktrees.stopped(args.sessionId)),
    });
  }

  /** Says again how each session stands, in case the coordinator has come back from a backup. */
  private sync({ sessions }: CallArgs<'pane.sync'>): void {
    for (const { sessionId, turnIds } of sessions) {
      this.dispatcher.inLanes(composerLane({ sessionId }), async () => {
        for (const turnId of turnIds) {
          if (this.journal.repeatTurn(turnId)) continue;
          this.journal.reportTurn(sessionId, turnId, {
            state: 'interrupted',
            reason: 'its worker has no record of it',
          });
        }
        const pane = this.panes.get(sessionId);
        const lost = { ...STARTING, status: 'lost', detail: 'its worker has no pane for it' } as const;
        if (pane) pane.repeatState();
        else this.journal.spool.push({ type: 'pane', sessionId, state: lost });
      });
    }
  }

  private async unlimit({ sessionId, author }: CallArgs<'pane.unlimit'>): Promise<void> {
    const pane = this.require(sessionId);
    const view = await pane.until(({ reading }) => reading.status === 'limited', 0);
    if (!view || !pane.record.limit) return;
    this.journal.reportEvent(sessionId, { kind: 'unlimit', author });
    pane.amend({ limit: { ...pane.record.limit, resetsAt: Date.now() } });
    if (!view.reading.composer && !pane.record.resumeAfterLimit) await pane.host.sendKey('Escape');
    await pane.until(({ reading }) => reading.status === 'idle', MENU_CLOSES_MS);
  }

  private async send(args: CallArgs<'pane.send'>): Promise<CallResult<'pane.send'>> {
    if (this.journal.repeatTurn(args.turnId)) return { held: null };
    const hasExpired = (): boolean => this.lease.now() > (args.expiresAt ?? Infinity);
    return { held: await sendPrompt(this.require(args.sessionId), args, hasExpired) };
  }

  private cancel({ sessionId, turnId, author }: CallArgs<'pane.cancel'>): CallResult<'pane.cancel'> {
    const isUntouched =
      !this.journal.stateOf(turnId) && this.journal.pastes.get(sessionId)?.turnId !== turnId;
    if (isUntouched)
      this.journal.reportTurn(sessionId, turnId, { state: 'cancelled', reason: `cancelled by ${author}` });
    // Its send may be waiting on the pane.
    void this.panes.get(sessionId)?.watcher.look();
    return { cancelled: this.journal.stateOf(turnId) === 'cancelled' };
  }

  private async capture({
    sessionId,
    history,
    ansi,
  }: CallArgs<'pane.capture'>): Promise<CallResult<'pane.capture'>> {
    const { host } = this.require(sessionId);
    const { text: visible, title } = await host.snapshot();
    const text = history > 0 ? await host.history(history) : visible;
    return { text: (ansi ? text : stripAnsi(text)).trimEnd(), title };
  }

  private async stop({ sessionId }: CallArgs<'pane.stop'>): Promise<CallResult<'pane.stop'>> {
    const pane = this.panes.get(sessionId);
    try {
      const verdict = pane ? await stopAgent(pane) : ({ ok: true } as const);
      this.panes.remove(sessionId);
      return verdict;
    } catch (error) {
      // The session goes on, so the pane reports and takes turns again.
      if (pane) pane.stopping = false;
      await pane?.watcher.look();
      throw error;
    }
  }

  private require(sessionId: string): Pane {
    const pane = this.panes.get(sessionId);
    if (pane) return pane;
    throw new Refusal(
      'E_NO_AGENT',
      'The worker has no pane for this session.',
      'Stop it, and start a new session.',
    );
  }
}
