import { withPlainLines } from '#protocol/plain';

export interface Block {
  tag: string;
  body: string;
}

interface Fence {
  marks: string;
  tag: string;
  indent: number;
}

const FENCE = /^( {0,3})(`{3,}|~{3,})(.*)$/s;

/** As in CommonMark, a line ends with LF, CRLF or a lone CR. */
export function linesOf(text: string): string[] {
  return withPlainLines(text).split('\n');
}

export function fenceOf(line: string): Fence | null {
  const [, indent = '', marks, info = ''] = FENCE.exec(line) ?? [];
  return marks && !info.includes('`') ? { marks, tag: info.trim(), indent: indent.length } : null;
}

/**
 * The outermost fenced blocks. Models put code inside a block without lengthening its fence, so where `nests`
 * says so, an inner fence with a language opens a level. A block that is never closed is left out.
 */
export function fencedBlocks(text: string, nests: (tag: string) => boolean): Block[] {
  const blocks: Block[] = [];
  let open: (Fence & { lines: string[]; depth: number }) | undefined;
  for (const line of linesOf(text)) {
    const fence = fenceOf(line);
    if (!open) {
      if (fence) open = { ...fence, lines: [], depth: 1 };
      continue;
    }
    if (fence?.marks.startsWith(open.marks)) open.depth += fence.tag === '' ? -1 : Number(nests(open.tag));
    if (open.depth > 0) {
      open.lines.push(line.startsWith(' '.repeat(open.indent)) ? line.slice(open.indent) : line);
      continue;
    }
    blocks.push({ tag: open.tag, body: open.lines.join('\n') });
    open = undefined;
  }
  return blocks;
}

/** The opening of a text, cut between characters. */
export function clip(text: string, length: number): string {
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
}

export function slug(text: string): string {
  const plain = text.slice(0, 1000).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return plain
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-/, '')
    .slice(0, 60)
    .replace(/-$/, '');
}
