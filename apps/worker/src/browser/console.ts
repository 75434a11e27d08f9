import type { CDPSession } from 'playwright-core';
import { HIDDEN, type PredicateLeaves } from '#protocol';
import { isSecretName } from './guards/secrets.js';
import { Log } from './log.js';

const MAX_LINE = 5000;

const LEVELS: Record<string, string> = {
  debug: 'debug',
  verbose: 'debug',
  info: 'info',
  warning: 'warning',
  error: 'error',
  assert: 'error',
};

export interface ConsoleLine {
  level: string;
  text: string;
}

interface Logged {
  value?: unknown;
  description?: string;
  subtype?: string;
  type: string;
  preview?: { properties: { name: string; value?: string }[] };
}

export function saysLike(line: ConsoleLine, { level, contains = '' }: PredicateLeaves['console']): boolean {
  return (level === undefined || line.level === level) && line.text.includes(contains);
}

function render({ value, description, subtype, type, preview }: Logged): string {
  if (typeof value === 'string') return value;
  if (!preview || (subtype && subtype !== 'array')) return description ?? JSON.stringify(value) ?? type;
  // Chromium cuts the middle out of a long string, and a secret that is cut would not be recognised.
  const shown = preview.properties.map(({ name, value = '' }) => ({
    name,
    text: isSecretName(name) ? HIDDEN : value.replace(/\S*…\S*/, '…'),
  }));
  if (subtype === 'array') return `[${shown.map(({ text }) => text).join(', ')}]`;
  return `{${shown.map(({ name, text }) => `${name}: ${text}`).join(', ')}}`;
}

/** The lines that the drive's own documents log from now on. */
export async function watchConsole(
  cdp: CDPSession,
  log: Log<ConsoleLine>,
  mayRead: (contextId?: number) => boolean,
): Promise<void> {
  let isLive = false;
  const add = (contextId: number | undefined, type: string, text: string): void => {
    if (isLive && mayRead(contextId))
      log.add({ level: LEVELS[type] ?? 'log', text: text.slice(0, MAX_LINE) });
  };
  cdp.on('Runtime.consoleAPICalled', ({ executionContextId, type, args }) =>
    add(executionContextId, type, args.map(render).join(' ')),
  );
  cdp.on('Runtime.exceptionThrown', ({ exceptionDetails: { executionContextId, text, exception } }) =>
    add(executionContextId, 'error', exception ? `${text} ${render(exception)}` : text),
  );
  // Before it answers, this replays what a person's tab logged earlier.
  await cdp.send('Runtime.enable');
  isLive = true;
}
