import { eastAsianWidth } from 'get-east-asian-width';
import { asText } from '#protocol/plain';

/** How many of a terminal's columns the text takes. */
function widthOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  return Array.from(text.replace(/[\p{Mn}\p{Cf}]/gu, '')).reduce(
    (sum, each) => sum + eastAsianWidth(each.codePointAt(0)!),
    0,
  );
}

/** Lines up the cells. With no rows, there is no header either. */
export function table(
  header: string[] | null,
  body: string[][],
  style: (cell: string, column: number, row: number) => string = (cell) => cell,
): string {
  if (body.length === 0) return '';
  const rows = (header ? [header, ...body] : body).map((row) =>
    row.map((cell) => asText(cell.replace(/\s/g, ' '))),
  );
  const widths = rows[0]!.map((_, column) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[column]!)), 0),
  );
  return rows
    .map((row, at) =>
      row
        .map((cell, column) => style(cell, column, at) + ' '.repeat(widths[column]! - widthOf(cell)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** The opening of a text, on one line. */
export function excerpt(text: string, length: number): string {
  const characters = Array.from(
    text
      .slice(0, length * 4)
      .trim()
      .replace(/\s+/g, ' '),
  );
  const isCut = characters.length > length || text.length > length * 4;
  return isCut ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

export function describeLabels(labels: Record<string, string>): string {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(',');
}
