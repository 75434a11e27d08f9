// How the content of a copied file is known again in a commit. Only digests are kept.
import { createHash } from 'node:crypto';
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Git } from './git.js';
import type { Worktree } from './worktree.js';

/** A shorter file, such as `{}`, equals another by chance. */
const SHORTEST_SECRET_BYTES = 5;

/** A larger file is data or a cache, and full of checksums that are no secret. */
const LARGEST_KEY_FILE_BYTES = 16 * 1024;

/** They are written to the journal with each change to the worktree. */
const MOST_KEYS = 1000;

/** A name in code, such as `ListObjectsV2Command`, is mostly words. Next to no generated key is. */
function isName(text: string): boolean {
  const words = text.match(/(?:^[a-z]|[A-Z])[a-z]{2,}/g) ?? [];
  const spoken = words.filter((word) => /[aeiouy]/i.test(word) && !/[^aeiouy]{4}/i.test(word));
  return spoken.join('').length >= text.length * 0.75;
}

/** What looks like a generated key: 20 or more letters and digits in a row, with both among them. */
export function keysIn(text: string): string[] {
  return (text.match(/[a-z\d]{20,}/gi) ?? []).filter(
    (word) => /\d/.test(word) && /\D/.test(word) && !isName(word),
  );
}

export function markOf(key: string): string {
  return createHash('sha256').update(key).digest('hex').slice(0, 16);
}

/** The copied files by git's id for their content, and by the mark of each key in them. */
export async function marksOf(dir: string, included: Worktree['included']): Promise<Record<string, string>> {
  const paths: string[] = [];
  const keys: [mark: string, path: string][] = [];
  for (const path of Object.keys(included)) {
    const stats = await lstat(join(dir, path));
    if (!stats.isFile() || stats.size < SHORTEST_SECRET_BYTES) continue;
    if (!/[\r\n]/.test(path)) paths.push(path);
    if (stats.size > LARGEST_KEY_FILE_BYTES || keys.length >= MOST_KEYS) continue;
    for (const key of keysIn(await readFile(join(dir, path), 'latin1'))) keys.push([markOf(key), path]);
  }
  if (paths.length === 0) return Object.fromEntries(keys);
  const input = paths.map((path) => `./${path}\n`).join('');
  const blobs = await new Git(dir).run(['hash-object', '--stdin-paths'], { input });
  return Object.fromEntries([...keys, ...blobs.split('\n').map((blob, at) => [blob, paths[at]!] as const)]);
}
