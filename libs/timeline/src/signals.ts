import { SignalTag, Spent, type TimelineEvent } from '#protocol';
import { clip, fencedBlocks, linesOf, slug } from './markdown.js';
import { toQuestion, type Question } from './question.js';

type Told = 'view' | 'error' | 'session-name' | 'ready-for-merge' | 'open-pr';

export type Signal =
  | Extract<TimelineEvent, { kind: Told }>
  | { kind: 'question'; question: Question }
  | { kind: 'spent'; spent: Spent };

const MOST_TITLE = 100;

/** A little under what GitHub takes. */
const MOST_DESCRIPTION = 60_000;

/** Views and errors in one reply. */
const MOST_SIGNALS = 100;

const NOTHING_SPENT = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheCreationTokens: 0 };

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Null for a body that cannot be used. It never throws. */
export function parseSignal(tag: SignalTag, written: string): Signal | null {
  const [opening = '', ...others] = linesOf(written.trim());
  const first = opening.trim();
  const rest = others.join('\n').trim();
  const whole = [opening, ...others].join('\n');
  switch (tag) {
    case 'await-choices': {
      const question = toQuestion(jsonOf(whole));
      return question && { kind: 'question', question };
    }
    case 'show-markdown': {
      const heading = first.startsWith('# ') ? clip(first.slice(2).trim(), 200) : undefined;
      const title = heading ?? 'Note';
      const markdown = heading === undefined ? whole : rest;
      return markdown ? { kind: 'view', id: slug(title) || 'view', title, markdown } : null;
    }
    case 'error':
      return first ? { kind: 'error', headline: first, detail: rest || undefined } : null;
    case 'set-session-name':
      return slug(first) ? { kind: 'session-name', name: slug(first) } : null;
    case 'ready-for-merge':
      return { kind: 'ready-for-merge' };
    case 'open-pr':
      if (!first) return null;
      return Array.from(first.slice(0, 3 * MOST_TITLE)).length <= MOST_TITLE
        ? { kind: 'open-pr', title: first, description: clip(rest, MOST_DESCRIPTION) || undefined }
        : { kind: 'open-pr', description: clip(whole, MOST_DESCRIPTION) };
    case 'usage': {
      const value = jsonOf(whole);
      if (!value || typeof value !== 'object') return null;
      const spent = Spent.strict().safeParse({ ...NOTHING_SPENT, ...value }).data;
      return spent ? { kind: 'spent', spent } : null;
    }
  }
}

/** Of several with one key, the last counts. */
function keyOf(signal: Signal): string {
  if (signal.kind === 'view') return `view ${signal.id}`;
  return signal.kind === 'error' ? JSON.stringify(signal) : signal.kind;
}

/** Not by the schema, whose every refusal builds an error: a reply can have 100,000 fences. */
function isReplyTag(tag: string): tag is SignalTag {
  return tag !== 'usage' && (SignalTag.options as string[]).includes(tag);
}

/** The signals in a turn's final text. Usage is not among them, since a model does not know its own. */
export function parseReply(text: string): Signal[] {
  const signals = new Map<string, Signal>();
  for (const { tag, body } of fencedBlocks(text, isReplyTag)) {
    const signal = isReplyTag(tag) && parseSignal(tag, body);
    if (!signal) continue;
    const key = keyOf(signal);
    if (key === signal.kind || signals.has(key) || signals.size < MOST_SIGNALS) signals.set(key, signal);
  }
  return [...signals.values()];
}
