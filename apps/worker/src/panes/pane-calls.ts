import { Injectable } from '@nestjs/common';
import stripAnsi from 'strip-ansi';
import { Refusal, type CallArgs, type CallResult } from '#protocol';
import { Dispatcher } from '../link/dispatcher.js';
import { answerDialog } from './keys/answer-dialog.js';
import { sendPrompt } from './keys/send-prompt.js';
import { stopAgent } from './keys/stop-agent.js';
import { Launcher } from './launch/launcher.js';
import { PaneJournal } from './pane-journal.js';
import type { Pane } from './pane.js';
import { Panes } from './panes.js';

function paneLane({ sessionId }: { sessionId: string }): string {
  return sessionId;
}

/** The `pane.*` calls. */
@Injectable()
export class PaneCalls {
  constructor(
    dispatcher: Dispatcher,
    launcher: Launcher,
    private readonly panes: Panes,
    private readonly journal: PaneJournal,
  ) {
    dispatcher.handle('pane.check', { readOnly: true, run: (args) => launcher.check(args) });
    dispatcher.handle('pane.start', { lane: paneLane, run: (args) => launcher.start(args) });
    dispatcher.handle('pane.send', { lane: paneLane, run: (args) => this.send(args) });
    dispatcher.handle('pane.cancel', { run: (args) => this.cancel(args) });
    dispatcher.handle('pane.capture', { readOnly: true, run: (args) => this.capture(args) });
    dispatcher.handle('pane.answer', {
      // A send presses keys only while no dialog shows, and an answer only while one does, so they cannot mix.
      // In one lane, a send that waits behind a dialog would hold up the answer to it.
      lane: ({ sessionId }) => `${sessionId} answers`,
      run: (args, requireInTime) => answerDialog(this.require(args.sessionId), args, requireInTime),
    });
    dispatcher.handle('pane.stop', {
      onArrival: ({ sessionId }) => panes.get(sessionId)?.requestStop(),
      lane: paneLane,
      run: (args) => this.stop(args),
    });
  }

  private async send({ sessionId, turnId, text }: CallArgs<'pane.send'>): Promise<CallResult<'pane.send'>> {
    if (this.journal.repeatTurn(turnId)) return { held: null };
    return { held: await sendPrompt(this.require(sessionId), turnId, text) };
  }

  private cancel({ sessionId, turnId, author }: CallArgs<'pane.cancel'>): CallResult<'pane.cancel'> {
    const isUntouched =
      !this.journal.stateOf(turnId) && this.journal.pastes.get(sessionId)?.turnId !== turnId;
    if (isUntouched)
      this.journal.reportTurn(sessionId, turnId, { state: 'cancelled', reason: `cancelled by ${author}` });
    return { cancelled: this.journal.stateOf(turnId) === 'cancelled' };
  }

  private async capture({
    sessionId,
    history,
    ansi,
  }: CallArgs<'pane.capture'>): Promise<CallResult<'pane.capture'>> {
    const { tmux, id } = this.require(sessionId);
    const { text: visible, title } = await tmux.snapshot(id);
    const text = history > 0 ? await tmux.history(id, history) : visible;
    return { text: (ansi ? text : stripAnsi(text)).trimEnd(), title };
  }

  private async stop({ sessionId }: CallArgs<'pane.stop'>): Promise<CallResult<'pane.stop'>> {
    const pane = this.panes.get(sessionId);
    const verdict = pane ? await stopAgent(pane) : ({ ok: true } as const);
    this.panes.remove(sessionId);
    return verdict;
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
