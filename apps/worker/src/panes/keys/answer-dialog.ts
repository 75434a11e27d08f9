import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal, type CallArgs } from '#protocol';
import { keyForOption, type Dialog } from '#tools';
import type { Pane } from '../pane.js';
import type { View } from '../view.js';
import { isAnotherDialog } from './another-dialog.js';

/** How long a dialog may take to react to one key. */
const REACTION_MS = 3000;

/** Tools drop keys that come just after a dialog opens, since those were typed for something else. */
const DEAF_MS = 600;

/** gemini draws a move before it has finished with it, and drops an Enter that comes in the next 10 ms or so. */
const MOVE_SETTLES_MS = 150;

/** A tool can show the answered dialog once more, with a tick in it. That is no new choice. */
const FAREWELL_MS = 300;

/** Picks an option one key at a time, reading the dialog again before each. */
export async function answerDialog(
  pane: Pane,
  args: CallArgs<'pane.answer'>,
  requireInTime: () => void,
): Promise<void> {
  await sleep(Math.max(0, pane.choiceShownAt + DEAF_MS - performance.now()));
  for (let hasMoved = false; ; hasMoved = true) {
    const { view, dialog } = await showing(pane, args.choiceId);
    const step = keyForOption(pane.profile, dialog, args.optionId);
    if (!step) {
      throw new Refusal(
        'E_CHOICE_STALE',
        'The dialog takes no keys at present.',
        'Attach, and send or clear the draft under it.',
      );
    }

    requireInTime();
    const { choiceId: id, optionId: picked, author, rule } = args;
    const label = dialog.options.find((option) => option.id === picked)?.label ?? '';
    if (step.confirms)
      pane.journal.announce(pane.sessionId, {
        kind: 'answer',
        id,
        title: dialog.title,
        body: dialog.body,
        picked,
        label,
        rule,
        author,
      });
    await pane.host.sendKey(step.key);
    // Only a turn asks the same thing twice running, and a new dialog starts with its cursor at rest.
    const mayHaveTwin = !!pane.record.turn && !hasMoved;
    if (step.confirms)
      return confirmClosed(pane, (after) => isAnotherDialog(view, after, mayHaveTwin), args, label);

    const moved = await pane.until(
      ({ reading }) => reading.status !== 'unknown' && reading.dialog?.highlighted !== dialog.highlighted,
      REACTION_MS,
    );
    if (!moved)
      throw new Refusal(
        'E_CALL_FAILED',
        'The dialog did not react to a key.',
        'Look at it with `muster capture`.',
      );
    if (moved.reading.dialog?.highlighted === picked) await sleep(MOVE_SETTLES_MS);
  }
}

async function showing(pane: Pane, choiceId: string): Promise<{ view: View; dialog: Dialog }> {
  const view = await pane.until(({ reading }) => reading.status !== 'unknown', REACTION_MS);
  if (view?.reading.dialog && pane.state.choice?.id === choiceId)
    return { view, dialog: view.reading.dialog };
  throw new Refusal(
    'E_CHOICE_STALE',
    'That dialog is no longer showing, so no option was picked.',
    'See `muster show`.',
  );
}

async function confirmClosed(
  pane: Pane,
  isAnother: (view: View) => boolean,
  { choiceId, optionId, author, rule }: CallArgs<'pane.answer'>,
  label: string,
): Promise<void> {
  pane.isAnswering = true;
  const closed = await pane.until(
    (view) =>
      view.reading.dialog ? isAnother(view) : view.reading.status !== 'unknown' || !pane.state.choice,
    REACTION_MS,
  );
  if (closed?.reading.dialog) await pane.until(({ reading }) => !reading.dialog, FAREWELL_MS);
  pane.isAnswering = false;

  const isTaken = closed !== null || pane.isGone;
  pane.journal.reportEvent(
    pane.sessionId,
    isTaken
      ? { kind: 'choice-resolved', id: choiceId, picked: optionId, label, by: rule ? 'rule' : 'user', author }
      : { kind: 'log', message: `${author} picked "${label}", and the dialog did not change` },
  );
  // Whatever shows now, a second answer to the old dialog must not land on it.
  if (pane.state.choice?.id === choiceId) pane.retireChoice();
  await pane.watcher.look();
  if (isTaken) return;
  throw new Refusal(
    'E_CALL_FAILED',
    'The key was pressed, and the dialog did not change.',
    'Look with `muster capture`, then answer again.',
  );
}
