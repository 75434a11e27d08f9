import { readFile, realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Refusal } from '#protocol';
import { isUnder } from './worktree.js';

const MOST_BYTES = 1024 * 1024;

/** Null for a file that is not there. An agent names these files, so no link may lead out of the workspace. */
export async function readInside(dir: string, path: string): Promise<{ real: string; text: string } | null> {
  const real = await realpath(resolve(dir, path)).catch(() => null);
  if (!real) return null;
  const refuse = (why: string): Refusal =>
    new Refusal('E_INVALID', `${path} ${why}.`, 'Ask the agent to fix that.');
  if (!isUnder(real, await realpath(dir))) throw refuse('is outside the workspace');
  const stats = await stat(real);
  if (!stats.isFile()) throw refuse('is not a file');
  if (stats.size > MOST_BYTES) throw refuse('is over the limit of 1 MB');
  const bytes = await readFile(real);
  // UTF-16 with no byte-order mark can pass for UTF-8.
  if (bytes.includes(0)) throw refuse('has a NUL byte; save it as UTF-8');
  try {
    return { real, text: new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch (error) {
    throw error instanceof TypeError ? refuse('is not UTF-8; save it as UTF-8') : error;
  }
}
