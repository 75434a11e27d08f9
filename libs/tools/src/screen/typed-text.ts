import type { Row } from './rows.js';
import { type Run, toRuns } from './styles.js';

/** The text of the rows from `start` up to `end`, less any dim placeholder or suggestion. */
export function typedText(rows: Row[], start: number, end: number): string[] {
  return toRuns(rows.slice(0, end))
    .slice(start)
    .map((runs, row) => {
      // A drawn cursor covers the suggestion's first character, which is then inverse instead of dim.
      const isSuggested = (run: Run, index: number): boolean =>
        run.dim || (run.inverse && runs[index + 1]?.dim === true);
      // The row's text has already lost whatever is drawn beside the composer.
      let room = rows[start + row]!.text.length;
      return runs
        .map((run, index) => {
          const text = run.text.slice(0, Math.max(0, room));
          room -= run.text.length;
          return isSuggested(run, index) ? '' : text;
        })
        .join('');
    });
}
