// Reads and edits the journal of a worker that is not running.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The tables by which a worker knows that it has begun a send. */
const SEND_TABLES = new Set(['call', 'turn', 'paste']);

export const journalOf = (worker) => join(worker.home, 'worker', 'journal.jsonl');

/** A last line with no newline is a write that a kill cut short. */
export function readJsonLines(path) {
  return readFileSync(path, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** The sends that the worker had begun, and had no outcome for. */
export function openSends(worker) {
  const pastes = new Map();
  for (const [table, key, value] of readJsonLines(journalOf(worker)).filter(Array.isArray).flat())
    if (table === 'paste') pastes.set(key, value);
  return [...pastes.values()].filter((paste) => paste?.phase === 'pasting' || paste?.phase === 'entered');
}

/** Leaves the worker its panes and its spool, and no memory of what it has typed. */
export function forgetSends(worker) {
  const lines = readJsonLines(journalOf(worker)).map((line) =>
    Array.isArray(line) ? line.filter(([table]) => !SEND_TABLES.has(table)) : line,
  );
  writeFileSync(journalOf(worker), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
}
