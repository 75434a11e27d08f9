import stripAnsi from 'strip-ansi';
import type { Row } from './rows.js';

interface Style {
  dim: boolean;
  inverse: boolean;
  /** The code that set it, or empty for the terminal's own. */
  background: string;
}

/** A stretch of one row in one style. */
export type Run = Style & { text: string };

const STYLE_CODE = /\x1b\[([\d;:]*)m/;
const PLAIN: Style = { dim: false, inverse: false, background: '' };

/** The runs of each row. A capture states a style once, and it lasts across rows until the next code. */
export function toRuns(rows: Row[]): Run[][] {
  const style = { ...PLAIN };
  return rows.map(({ raw }) => {
    const runs: Run[] = [];
    raw.split(STYLE_CODE).forEach((part, index) => {
      if (index % 2 === 1) applyCodes(part.split(';'), style);
      else if (part !== '') runs.push({ ...style, text: stripAnsi(part) });
    });
    return runs;
  });
}

/** The background of the character at this index of a row's text. */
export function backgroundAt(runs: Run[], index: number): string {
  let end = 0;
  return runs.find((run) => (end += run.text.length) > index)?.background ?? '';
}

function applyCodes(codes: string[], style: Style): void {
  for (let index = 0; index < codes.length; index++) {
    const code = Number(codes[index]);
    if (code === 0) Object.assign(style, PLAIN);
    else if (code === 2 || code === 22) style.dim = code === 2;
    else if (code === 7 || code === 27) style.inverse = code === 7;
    else if (code === 49) style.background = '';
    else if ((code >= 40 && code <= 47) || (code >= 100 && code <= 107)) style.background = String(code);
    else if (code === 38 || code === 48 || code === 58) {
      // The numbers of a colour are not codes: `38;5;2` is green, not dim.
      const numbers = codes[index + 1] === '5' ? 2 : 4;
      if (code === 48) style.background = codes.slice(index, index + numbers + 1).join(';');
      index += numbers;
    }
  }
}
