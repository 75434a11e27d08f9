import { regex } from '../profile/pattern.js';
import type { Profile } from '../profile/profile.js';
import type { Frame } from './reading.js';
import { readScreen } from './read-screen.js';
import { findAbove, hasText, toRows } from './rows.js';

/** What a shell prints, wherever the cursor is, when a signal ends its job. */
const JOB_ENDED = /Killed|Terminated|Segmentation fault|Aborted|Hangup|zsh: (?:killed|terminated)/;

/** Ends a prompt. The rest of the row may be a command, or what the tool had drawn there. */
const PROMPT_END = /(?<!\d(?=%))[$%#](?= |$)/g;
const LONGEST_PROMPT = 300;
const DRAWN_LINE = /^ *[─▀▄╌│┃]/;

/**
 * Whether a shell has prompted inside or under the frame that a killed tool left. Tools indent what they
 * quote, so a prompt in the first column is the shell's; and one that started the tool has it whole below.
 */
export function hasStrayPrompt(profile: Profile, frame: Frame): boolean {
  const rows = toRows(frame.text);
  const last = findAbove(rows, rows.length, hasText);
  const followsJob = (index: number): boolean => JOB_ENDED.test(rows[index - 1]?.text ?? '');
  const rests = rows.map((row, index) => afterPrompt(profile, row.text, index === last || followsJob(index)));
  const at = rests.findLastIndex((rest) => rest !== null);
  if (at < 0 || !(rests[at] === '' || DRAWN_LINE.test(rests[at]!) || followsJob(at))) return false;

  const below = rows.slice(at + 1).map((row) => row.raw);
  const { composer, dialog } = readScreen(profile, { text: below.join('\n'), title: '' });
  return !composer && !dialog;
}

/** What follows the prompt that opens this row, or null. With `mayBeShort`, its ending is proof enough. */
function afterPrompt({ liveness }: Profile, text: string, mayBeShort: boolean): string | null {
  if (text.startsWith(' ')) return null;
  for (const { index } of text.slice(0, LONGEST_PROMPT).matchAll(PROMPT_END)) {
    const prompt = text.slice(0, index + 1);
    const isShort =
      prompt.length < liveness.maxShellPromptLength &&
      liveness.shellPromptEndings.some((ending) => prompt.endsWith(ending));
    if ((mayBeShort && isShort) || liveness.shellPromptPatterns.some((form) => regex(form).test(prompt)))
      return text.slice(index + 1);
  }
  return null;
}
