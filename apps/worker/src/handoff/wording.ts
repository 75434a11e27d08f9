import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { PrWording } from '#protocol';
import { isSessionTodo, issueOf, openEntries } from '#timeline';
import { readInside } from '../workspaces/files.js';
import type { Worktree } from '../workspaces/worktree.js';

export async function titleOf(
  { dir }: Worktree,
  { title, sessionName, fallbackTitle, ticket }: PrWording,
): Promise<string> {
  const words =
    (title ?? sessionName ?? fallbackTitle).replace(/[\s\p{Cc}]+/gu, ' ').trim() || 'Untitled work';
  const file = ticket === undefined ? null : await readInside(dir, ticket).catch(() => null);
  const issue = file && issueOf(file.text);
  return issue && !words.split(/[\s(),]+/).includes(issue) ? `${words} (${issue})` : words;
}

/** At the top, or where the agent works. A file that cannot be read may have open entries. */
export async function hasOpenTodo(
  { dir, prefix = '' }: Worktree,
  { sessionName }: PrWording,
): Promise<boolean> {
  for (const folder of new Set(['', prefix])) {
    const names = await readdir(join(dir, folder)).catch(() => []);
    for (const name of names.filter((each) => sessionName && isSessionTodo(each, sessionName))) {
      const isOpen = await readInside(dir, join(folder, name))
        .then((file) => openEntries(file?.text ?? '').length > 0)
        .catch(() => true);
      if (isOpen) return true;
    }
  }
  return false;
}
