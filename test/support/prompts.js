/** Numbered lines, so that a lost, doubled or moved piece changes the text. It has exactly `bytes` bytes. */
export function textOfSize(bytes) {
  let text = '';
  for (let line = 1; text.length < bytes; line++)
    text += `line ${line}: the quick brown fox jumps over the lazy dog\n`;
  return `${text.slice(0, bytes - 1)}.`;
}

export const FORTY_LINES = Array.from({ length: 40 }, (_, at) => `row ${at + 1}`).join('\n');

/** Text that a shell, tmux or an option parser would act on. */
export const KEY_LOOKALIKES = [
  '--help',
  '-l',
  'Escape',
  'C-c',
  'SELECT 1;',
  ';',
  'a\\;',
  '$HOME ~ #{pane_id} "q" `id`',
];
