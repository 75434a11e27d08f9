import { note } from './print.js';

/** A step that is over sooner is not worth a line. */
const SLOW_MS = 1000;

let current: { text: string; timer: NodeJS.Timeout } | undefined;

/**
 * Names the step that the command is at, or with no text, says that it is at none. A person at a terminal is told
 * once, if it is slow. The line is never redrawn, since the command may be a background job under their prompt.
 */
export function progress(text?: string): void {
  if (!process.stderr.isTTY || text === current?.text) return;
  clearTimeout(current?.timer);
  current = text ? { text, timer: setTimeout(() => note(`${text}...`), SLOW_MS).unref() } : undefined;
}

export function during<T>(text: string, work: Promise<T>): Promise<T> {
  progress(text);
  return work.finally(() => progress());
}
