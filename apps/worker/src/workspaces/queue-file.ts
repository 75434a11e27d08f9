import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import type { CallResult } from '#protocol';
import { openEntries, QUEUE_FILE, tickOff, type TodoEntry } from '#timeline';
import { readInside } from './files.js';
import { Git } from './git.js';
import { remoteOf, repoKey } from './remote.js';
import type { Worktree } from './worktree.js';

/** Enough for a whole fleet to be at work on the entries ahead. */
const MOST_LISTED = 2000;

/** By its first line, so that a note under an entry does not make a new one of it. */
function keyOf({ text, twin }: TodoEntry): string {
  return createHash('sha256')
    .update(`${twin} ${text.split('\n')[0]!.trim()}`)
    .digest('hex')
    .slice(0, 24);
}

/** An entry that the agent has ticked off or removed by itself counts as ticked. */
export async function tickAndList(
  tree: Worktree,
  tick: string | undefined,
): Promise<CallResult<'workspace.queue'>> {
  const file = await readInside(tree.dir, QUEUE_FILE);
  const entries = openEntries(file?.text ?? '');
  const done = entries.find((entry) => keyOf(entry) === tick);
  const ticked =
    !file ||
    !done ||
    (await writeFile(file.real, tickOff(file.text, done)).then(
      () => true,
      () => false,
    ));

  const remote = await remoteOf(new Git(tree.gitDir));
  return {
    repo: repoKey(remote?.url ?? tree.gitDir),
    ticked,
    entries: entries
      .filter((entry) => entry !== done)
      .slice(0, MOST_LISTED)
      .map((entry) => ({ key: keyOf(entry), text: entry.text, ticket: entry.ticket })),
  };
}
