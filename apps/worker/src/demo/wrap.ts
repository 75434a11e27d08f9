const TAB = '    ';

/** Text as rows of at most `columns` cells, broken at spaces where it can be, with no control codes left. */
export function wrap(text: string, columns: number): string[] {
  return text
    .replaceAll('\t', TAB)
    .split('\n')
    .flatMap((line) => wrapLine(line.replace(/\p{Cc}/gu, '\ufffd'), columns));
}

function wrapLine(line: string, columns: number): string[] {
  const rows: string[] = [];
  let row = '';
  let used = 0;
  for (const word of line.split(/(?<= )/)) {
    const wordCells = Array.from(word.trimEnd(), cells).reduce((sum, width) => sum + width, 0);
    let breaks = used + wordCells > columns && wordCells <= columns;
    for (const character of word) {
      if (used > 0 && (breaks || used + cells(character) > columns)) {
        rows.push(row);
        row = '';
        used = 0;
      }
      breaks = false;
      row += character;
      used += cells(character);
    }
  }
  return [...rows, row];
}

/** Errs on the wide side, which only wraps early; erring narrow would push text off the screen. */
function cells(character: string): number {
  if (character < '\u1100') return 1;
  return character >= '\u2500' && character <= '\u259f' ? 1 : 2;
}
