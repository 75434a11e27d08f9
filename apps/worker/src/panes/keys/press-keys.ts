import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal, type CallArgs } from '#protocol';
import type { Pane } from '../pane.js';
import { modeOf } from '../view.js';
import { nextMode } from './set-mode.js';

/** Long enough for the tool to take each key by itself, and well inside the time that it remembers a leader. */
const PAUSE_MS = 100;

const MODE_SHOWS_MS = 3000;

/** A person's navigation keys. They stop at the first dialog that the person has not seen. */
export async function pressKeys(
  pane: Pane,
  { keys, choiceId, author }: CallArgs<'pane.keys'>,
  { allowBypass, requireInTime }: { allowBypass: boolean; requireInTime: () => void },
): Promise<void> {
  const { id, navigation, mode } = pane.profile;
  const stranger = keys.find((key) => !navigation.keys.includes(key));
  if (stranger !== undefined) {
    throw new Refusal(
      'E_KEY_UNDECLARED',
      `${stranger} is not a navigation key of ${id}, so nothing was sent.`,
      `Use ${navigation.keys.join(' ')}.`,
    );
  }

  const pressed: string[] = [];
  const refuse = (code: 'E_CHOICE_STALE' | 'E_FORBIDDEN' | 'E_NO_AGENT', why: string, fix: string): Refusal =>
    new Refusal(
      code,
      `${why}, so ${pressed.length > 0 ? `only ${pressed.join(' ')} was` : 'no key was'} pressed.`,
      fix,
    );
  for (const key of keys) {
    if (pressed.length > 0) await sleep(PAUSE_MS);
    const view = await pane.until(() => true, 0);
    if (!view || view.frame.covered)
      throw refuse('E_NO_AGENT', 'The agent does not have the terminal', 'See `muster capture`.');
    if ((pane.state.choice?.id ?? null) !== choiceId) {
      throw refuse('E_CHOICE_STALE', 'A dialog has opened, closed or changed', 'See `muster show`.');
    }
    if (key === mode?.key && !allowBypass && nextMode(pane) === 'bypass') {
      throw refuse(
        'E_FORBIDDEN',
        `${key} would put the agent in bypass mode`,
        'Use `muster mode`, which passes over it.',
      );
    }
    requireInTime();
    const { choice } = pane.state;
    const dialog = choice ? { title: choice.title, body: choice.body } : undefined;
    if (pressed.length === 0) pane.journal.announce(pane.sessionId, { kind: 'keys', keys, dialog, author });
    await pane.host.sendKey(key);
    pressed.push(key);
    // The next key is judged by the mode that this one leads to.
    if (key === mode?.key && view.reading.status === 'idle')
      await pane.until((seen) => modeOf(pane.profile, seen) !== modeOf(pane.profile, view), MODE_SHOWS_MS);
  }
  // The caller is then shown the screen that the last key led to.
  await sleep(PAUSE_MS);
  await pane.watcher.look();
}
