import { GitError, PLAIN_DIFF, type Git } from '../workspaces/git.js';
import { keysIn, markOf } from '../workspaces/secrets.js';
import type { Worktree } from '../workspaces/worktree.js';

/** Refuses commits that hold a copied file, under its own name or another, or that hold a key from one. */
export async function requireNoIncluded(
  git: Git,
  { included, includedMarks = {} }: Worktree,
  fork: string,
  tip: string,
  /** What the remote has of the branch already. */
  published: string | undefined,
): Promise<void> {
  if (Object.keys(included).length === 0) return;
  const range = `${fork}..${tip}`;
  const log = ['log', '--format=', '--no-show-signature', ...PLAIN_DIFF];
  const refuse = (what: string, orElse: string = ''): GitError =>
    new GitError(
      `a commit holds ${what}, which was copied in as an ignored file and may be secret. Take it out of the branch's commits${orElse}`,
    );

  const touched = await git.list([...log, '-z', '-m', '--name-only', range, '--']);
  const leaked = touched.find((path) => Object.hasOwn(included, path));
  if (leaked) throw refuse(leaked);

  // What the base already has is not listed, such as the example that a file was made from.
  for (const row of (await git.run(['rev-list', '--objects', range, '--'])).split('\n')) {
    const [id = '', ...path] = row.split(' ');
    if (includedMarks[id]) throw refuse(`${path.join(' ')}, a copy of ${includedMarks[id]}`);
  }

  // A key is only a guess, which a person overrules by pushing the branch.
  const isOurs = published && (await git.ask(['merge-base', '--is-ancestor', published, tip])) !== null;
  const unpublished = [range, ...(isOurs ? [`^${published}`] : [])];
  const patches = await git.run([...log, '--reverse', '--patch', '-c', '--unified=0', ...unpublished, '--']);
  const inBase = new Set<string>();
  for (const patch of patches.split(/^diff --/m)) {
    for (const key of keysIn(patch)) {
      const source = includedMarks[markOf(key)];
      if (!source || inBase.has(key)) continue;
      // On stdin, where `ps` does not show it.
      if (
        (await git.ask(['grep', '--quiet', '--fixed-strings', '-f', '-', fork, '--'], { input: key })) ===
        null
      )
        throw refuse(
          `${/^\+\+\+ "?b\/(.*?)"?\t?$/m.exec(patch)?.[1] ?? 'a file'}, with a key from ${source}`,
          ', or if it is no secret, push the branch yourself',
        );
      inBase.add(key);
    }
  }
}
