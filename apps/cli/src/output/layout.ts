import { asText } from '#protocol/plain';

/** Lines up the cells. With no rows, there is no header either. */
export function table(header: string[] | null, body: string[][]): string {
  if (body.length === 0) return '';
  const rows = (header ? [header, ...body] : body).map((row) =>
    row.map((cell) => asText(cell.replace(/\s/g, ' '))),
  );
  const widths = rows[0]!.map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]!.length), 0),
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]!))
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
