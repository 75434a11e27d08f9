import stripAnsi from 'strip-ansi';
import type { Row } from './rows.js';

interface Style {
  dim: boolean;
  inverse: boolean;
}

const STYLE_CODE = /\x1b\[([\d;:]*)m/;

/** The text of the rows from `start` up to `end`, less any dim placeholder or suggestion. */
export function typedText(rows: Row[], start: number, end: number): string[] {
  const style: Style = { dim: false, inverse: false };
  // A capture states a style once, and it lasts across rows until the next code.
  for (const row of rows.slice(0, start)) toRuns(row.raw, style);

  return rows.slice(start, end).map((row) => {
    const runs = toRuns(row.raw, style);
    // A drawn cursor covers the suggestion's first character, which is then inverse instead of dim.
    const isSuggested = (run: Style, index: number): boolean =>
      run.dim || (run.inverse && runs[index + 1]?.dim === true);
    return runs.map((run, index) => (isSuggested(run, index) ? '' : stripAnsi(run.text))).join('');
  });
}

/** Splits a row into runs of one style, and leaves `style` as the row ends. */
function toRuns(raw: string, style: Style): (Style & { text: string })[] {
  const runs: (Style & { text: string })[] = [];
  raw.split(STYLE_CODE).forEach((part, index) => {
    if (index % 2 === 1) applyCodes(part.split(';'), style);
    else if (part !== '') runs.push({ ...style, text: part });
  });
  return runs;
}

function applyCodes(codes: string[], style: Style): void {
  for (let index = 0; index < codes.length; index++) {
    const code = Number(codes[index]);
    if (code === 0) style.dim = style.inverse = false;
    else if (code === 2 || code === 22) style.dim = code === 2;
    else if (code === 7 || code === 27) style.inverse = code === 7;
    // The numbers of a colour are not codes: `38;5;2` is green, not dim.
    else if (code === 38 || code === 48 || code === 58) index += codes[index + 1] === '5' ? 2 : 4;
  }
}
