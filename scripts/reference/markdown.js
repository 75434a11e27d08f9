export const code = (text) => `\`${text}\``;

/** Help text as a sentence, with its flags and variables as code. */
export function prose(text) {
  const marked = text
    .split(/(`[^`]*`)/)
    .map((part, at) =>
      at % 2
        ? part
        : part.replace(/(?<!\S)(--[\w-]*|[*-](?= )|[A-Z]+_[\w.]*\w|\S*:\/\/\S*|~\/[\w.]+)/g, code),
    )
    .join('');
  return marked[0].toUpperCase() + marked.slice(1);
}

export function table(header, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length === 0 ? '' : [header, header.map(() => '---'), ...rows].map(line).join('\n');
}

export const page = (...parts) => parts.flat(Infinity).filter(Boolean).join('\n\n');
