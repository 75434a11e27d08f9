import { fenceOf, linesOf } from './markdown.js';
import { staysInside } from './question.js';

export const QUEUE_FILE = 'TODO_AGENTS.md';

export interface TodoEntry {
  /** With the lines that are indented under it. */
  text: string;
  /** Which of the entries with this first line it is, ticked ones included, from 0. */
  twin: number;
  /** The index of its first line. */
  line: number;
  ticket?: string;
}

/** Other keyboards give other spaces and ticks, and right-to-left editors put a direction mark first. */
const ITEM =
  /^([\p{Cf}\p{Zs}\t]*(?:[-*+]|\d{1,9}[.)]))(?:[\p{Zs}\t]+(?:\[(?:(\p{Zs})|([xXхХｘ✓✔]))\](?![([]))?|$)/u;

function trimmedLines(markdown: string): string[] {
  return linesOf(markdown).map((line) => line.replace(/^\p{Cf}+/u, '').trimEnd());
}

export function isSessionTodo(path: string, sessionName: string): boolean {
  // Models write the name as it is, or in the capitals of the pattern.
  return path.toLowerCase().replaceAll('_', '-') === `todo-${sessionName}.agent.md`;
}

/** An agent's notes to itself, which alone are no work. */
export function isBookkeeping(path: string): boolean {
  return path.endsWith('.agent.md');
}

function unescaped(link: string): string {
  try {
    return decodeURI(link);
  } catch {
    return link;
  }
}

function ticketOf(text: string): string | undefined {
  const paths = text.matchAll(/\]\((?:<([^<>\n]{1,300})>|([^()\s]{1,300}))\)/g);
  return [...paths]
    .map(([, spaced, plain]) => (spaced ?? unescaped(plain!)).replace(/^\.\//, ''))
    .find((path) => /^tickets\/\P{Cc}+\.md$/u.test(path) && staysInside(path));
}

/** The open entries: `## Priority N` sections from high to low and then the rest, each in file order. */
export function openEntries(markdown: string): TodoEntry[] {
  const items: (TodoEntry & { priority: number; indent: number; isOpen: boolean })[] = [];
  const seen = new Map<string, number>();
  let priority = -1;
  let hidesUntil: ((line: string) => boolean) | undefined;
  let current: (typeof items)[number] | undefined;

  for (const [line, text] of trimmedLines(markdown).entries()) {
    const indent = text.length - text.trimStart().length;
    const item = ITEM.exec(text);
    const fence = fenceOf(text);
    // Nested items count too, since a tick can turn an entry into one.
    const words = text.slice(item?.[0].length).trim();
    const twin = seen.get(words) ?? 0;
    if (item && !hidesUntil) seen.set(words, twin + 1);
    const isUnder = !!current && (indent > current.indent || text === '');
    if (hidesUntil) hidesUntil = hidesUntil(text) ? undefined : hidesUntil;
    // An open checkbox under a ticked one is still work to do.
    else if (current && isUnder && (current.isOpen || !item?.[2])) current.text += `\n${text}`;
    else if (item && !/^[-*\s]+$/.test(text)) {
      current = { text: words, twin, line, priority, indent, isOpen: words !== '' && !item[3] };
      items.push(current);
    } else {
      current = undefined;
      if (fence) hidesUntil = (later) => !!fenceOf(later)?.marks.startsWith(fence.marks);
      else if (text.trimStart().startsWith('<!--') && !text.includes('-->'))
        hidesUntil = (later) => later.includes('-->');
      else if (/^##?\s/.test(text))
        priority = Number(/^##\s+priority\s+(\d+)/i.exec(text.normalize('NFKC'))?.[1] ?? -1);
    }
  }
  return items
    .filter(({ isOpen }) => isOpen)
    .sort((a, b) => b.priority - a.priority)
    .map(({ text, twin, line }) => ({ text: text.trim(), twin, line, ticket: ticketOf(text) }));
}

/** Ticks the entry and the boxes under it. Every other byte stays as it was. */
export function tickOff(markdown: string, { line, text }: TodoEntry): string {
  const lines = markdown.split(/(?<=\n|\r(?!\n))/);
  const end = line + text.split('\n').length;
  for (let at = line; at < end; at++) {
    lines[at] = lines[at]!.replace(ITEM, (item, bullet: string, open?: string, ticked?: string) => {
      if (open) return item.replace(`[${open}]`, '[x]');
      return at === line && !ticked ? `${bullet} [x] ` : item;
    });
  }
  return lines.join('');
}

/** The issue that a ticket names on a line such as `Issue: #12`, as GitHub would link it. */
export function issueOf(ticket: string): string | undefined {
  const line =
    trimmedLines(ticket).find((text) => /^[\W_]{0,6}(?:issue|github)[\W_]{0,2}:/i.test(text)) ?? '';
  const [, repo, number] = /\/([\w.-]{1,100}\/[\w.-]{1,100})\/issues\/(\d+)/.exec(line.slice(0, 500)) ?? [];
  return /(?:[\w.-]+\/[\w.-]+)?#\d+/.exec(line.slice(0, 500))?.[0] ?? (repo && `${repo}#${number}`);
}
