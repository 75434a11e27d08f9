const MOST = { characters: 16_000, lines: 1500, marks: 1000, cells: 10_000 };

/** A blank line or a list's next item, which neither emphasis nor a table reaches across. */
const BLOCK_END = /\n(?=[ \t]*\n|[-*+] +\S)/;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){20}/m;

function countOf(text: string, marks: RegExp): number {
  return text.match(marks)?.length ?? 0;
}

/** A table's short rows are filled out to its full width. */
function cellsOf(block: string): number {
  const lines = block.split('\n');
  return lines.length * Math.max(...lines.map((line) => countOf(line, /\|/g)));
}

/** The parser's time grows with the square of a block's marks, and a few thousand hold the page for seconds. */
export function isCheapMarkdown(source: string): boolean {
  if (source.length > MOST.characters) return false;
  const text = source.replace(/\r\n?/g, '\n');
  if (countOf(text, /\n/g) > MOST.lines || DEEP_NESTING.test(text)) return false;
  const blocks = text.split(BLOCK_END);
  const sum = (of: (block: string) => number): number => blocks.reduce((all, block) => all + of(block), 0);
  return sum((block) => countOf(block, /[*_~\]]/g) ** 2) <= MOST.marks ** 2 && sum(cellsOf) <= MOST.cells;
}
