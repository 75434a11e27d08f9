import type { Pane } from '../pane.js';
import type { View } from '../view.js';

/** A tool that reads its input echoes well within the first wait. The waits then double, up to the last. */
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 1000;
const DEAF_WAIT_MS = 4000;

/** An en space. It is white space to a composer, and no key to a dialog, where a plain space can pick an option. */
const PROBE = '\u2002';

const ERASE_ECHO_MS = 1000;

/** Changes when a space is echoed, which moves the cursor and shows no text. */
function caret({ reading, frame }: View): string {
  return `${frame.cursor.x},${frame.cursor.y} ${reading.composer?.drawn}`;
}

/** Whether a space or a Backspace could touch nothing but our own text. */
function isOurs(pane: Pane, view: View): boolean {
  return view.reading.status === 'idle' && (view.reading.composer?.text === '' || pane.pastes.holds(view));
}

/** Kept on disk, since a space that a killed worker leaves would become the start of the next prompt. */
function noteSpaces({ record, journal }: Pane, count: number): void {
  record.probeSpaces = count;
  journal.panes.set(record.sessionId, record);
  journal.store.commit();
}

/**
 * Finds out whether the tool is reading its input, by typing a space and taking it back. A terminal keeps
 * its order, so the echo also proves that all earlier keys have been read or thrown away, and none is left
 * to land on a later screen.
 *
 * Gives false when `ms` pass, when `isMoot`, or when the screen stops being an idle composer of ours.
 */
export async function probeInput(pane: Pane, ms: number, isMoot: () => boolean): Promise<boolean> {
  const deadline = performance.now() + ms;
  let view = await pane.until((seen) => seen.reading.status !== 'unknown', ERASE_ECHO_MS);
  if (!view || !isOurs(pane, view) || isMoot()) return false;

  // Spaces may be thrown away, and Backspaces for those would then eat our text. So behind text, only one goes.
  const { input } = pane;
  const mayRepeat = view.reading.composer?.text === '';
  const unanswered = mayRepeat ? undefined : input.probedFrom;
  const before = unanswered ?? caret(view);
  const hasChanged = (seen: View): boolean =>
    isMoot() || (seen.reading.status !== 'unknown' && (caret(seen) !== before || !isOurs(pane, seen)));

  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 2, input.isDeaf ? DEAF_WAIT_MS : LONGEST_WAIT_MS)) {
    if (unanswered === undefined) {
      if (mayRepeat) noteSpaces(pane, (pane.record.probeSpaces ?? 0) + 1);
      input.straySpaces++;
      input.probedFrom = mayRepeat ? undefined : before;
      await pane.host.sendLiteral(PROBE);
    }
    view = await pane.until(hasChanged, mayRepeat ? wait : deadline - performance.now());
    if (view) break;
    if (!mayRepeat || performance.now() > deadline || pane.stopping || pane.view?.reading.status !== 'idle') {
      input.isDeaf = true;
      return false;
    }
  }
  if (isMoot() || !isOurs(pane, view)) return false;

  await eraseSpaces(pane, view);
  Object.assign(input, { proven: true, isDeaf: false });
  return true;
}

/** Takes back the spaces of probes, including those that an earlier one had to leave. */
export async function eraseSpaces(pane: Pane, view: View): Promise<void> {
  const withSpaces = caret(view);
  pane.input.probedFrom = undefined;
  // In an empty composer, a Backspace too many erases nothing.
  const noted = view.reading.composer?.text === '' ? (pane.record.probeSpaces ?? 0) : 0;
  pane.input.straySpaces = Math.max(pane.input.straySpaces, noted);
  for (; pane.input.straySpaces > 0; pane.input.straySpaces--) await pane.host.sendKey('BSpace');
  if (noted > 0) noteSpaces(pane, 0);
  await pane.until((seen) => caret(seen) !== withSpaces, ERASE_ECHO_MS);
}
