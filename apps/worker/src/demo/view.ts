import type { DemoMode } from './options.js';
import { wrap } from './wrap.js';

export interface Entry {
  kind: keyof typeof BULLETS;
  text: string;
}

export interface Question {
  title: string;
  body: string;
  labels: string[];
  numbered: boolean;
  highlighted: number;
}

export interface View {
  history: Entry[];
  /** Takes the composer's place while it is open. */
  overlay: Question | 'picker' | null;
  draft: string;
  suggestion: string;
  mode: DemoMode;
  working: boolean;
  background: string | undefined;
}

interface Size {
  columns: number;
  rows: number;
}

const BULLETS = { prompt: '❯ ', reply: '● ', notice: '∷ ' };
const INDENT = '  ';
const SCROLLED = ' ↑ more';
/** The two rules, the footer, and a little of the conversation. */
const ROWS_AROUND_COMPOSER = 6;
const PICKER = ['', '  Pick a colour scheme', '', '  ( ) Dawn   (•) Dusk   ( ) Midnight', '', '  Esc closes'];

const dim = (text: string): string => `\x1b[2m${text}\x1b[0m`;
const inverse = (text: string): string => `\x1b[7m${text}\x1b[0m`;

/** The whole screen as one write, so that a reader seldom sees half of it. */
export function render(view: View, size: Size): string {
  const live = liveRows(view, size);
  const rows = [...historyRows(view.history, size), ...live].slice(-size.rows);
  const blank = Array<string>(size.rows - rows.length).fill('');
  return `\x1b[H${[...blank, ...rows].map((row) => `\x1b[2K${row}`).join('\r\n')}`;
}

function liveRows(view: View, size: Size): string[] {
  if (view.overlay === 'picker') return PICKER;
  const rule = '─'.repeat(size.columns);
  if (view.overlay) return [rule, ...questionRows(view.overlay, size)];
  const hints = [`${view.mode} mode`, view.working && 'esc to interrupt', view.background].filter(Boolean);
  const footer = INDENT + textRows(hints.join(' · '), size)[0];
  return [...(view.working ? ['✻ Working…', ''] : []), ...composerRows(view, size, rule), rule, footer];
}

/** The top rule and the text. Text that is too tall shows its end, and the rule says so. */
function composerRows({ draft, suggestion }: View, size: Size, rule: string): string[] {
  if (draft === '') {
    const [first = ' ', ...rest] = textRows(suggestion, size)[0]!;
    return [rule, BULLETS.prompt + inverse(first) + dim(rest.join(''))];
  }
  const all = textRows(draft, size);
  const rows = all.slice(-Math.max(1, size.rows - ROWS_AROUND_COMPOSER));
  rows.push(rows.pop()! + inverse(' '));
  const top = rows.length < all.length ? rule.slice(SCROLLED.length) + SCROLLED : rule;
  return [top, ...hang(BULLETS.prompt, rows)];
}

function questionRows({ title, body, labels, numbered, highlighted }: Question, size: Size): string[] {
  const options = labels.map(
    (label, index) => `${index === highlighted ? '❯' : ' '} ${numbered ? `${index + 1}. ` : ''}${label}`,
  );
  const bodyRows = textRows(body, size).slice(0, Math.max(1, Math.floor(size.rows / 2)));
  const rows = [title, '', ...bodyRows, '', ...options, '', dim('enter to confirm · esc to cancel')];
  return rows.map((row) => INDENT + row);
}

/** Lays out only what can be on screen, so a redraw costs the same after a reply of any size. */
function historyRows(history: Entry[], size: Size): string[] {
  let rows: string[] = [];
  for (const { kind, text } of history.toReversed()) {
    if (rows.length >= size.rows) break;
    const visible = text.slice(-size.rows * size.columns);
    rows = [...hang(BULLETS[kind], textRows(visible, size)), '', ...rows];
  }
  return rows;
}

/** Leaves room for the bullet on the left and the cursor on the right. */
function textRows(text: string, size: Size): string[] {
  return wrap(text, Math.max(2, size.columns - INDENT.length - 1));
}

function hang(bullet: string, rows: string[]): string[] {
  return rows.map((row, index) => (index === 0 ? bullet : INDENT) + row);
}
