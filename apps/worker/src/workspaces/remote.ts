import type { Git } from './git.js';

export interface Remote {
  name: string;
  /** As it is configured, before any `insteadOf`. */
  url: string;
}

export interface RemoteHeads {
  tips: Map<string, string>;
  defaultBranch?: string;
}

/** `origin`, or else the only one. */
export async function remoteOf(git: Git): Promise<Remote | null> {
  const names = (await git.run(['remote'])).split('\n').filter(Boolean);
  const name = names.length === 1 ? names[0] : names.find((each) => each === 'origin');
  const url = name && (await git.ask(['config', '--get', `remote.${name}.url`]));
  return name && url ? { name, url } : null;
}

/** Asks the remote itself. A branch may end in `*`. */
export async function readHeads(
  git: Git,
  { name }: Remote,
  branches: string[],
  timeoutMs = 120_000,
): Promise<RemoteHeads> {
  const refs = branches.map((branch) => `refs/heads/${branch}`);
  const listing = await git.run(['ls-remote', '--symref', '--', name, 'HEAD', ...refs], { timeoutMs });
  const tips = [...listing.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)].map(
    ([, sha, branch]) => [branch!, sha!] as const,
  );
  return { tips: new Map(tips), defaultBranch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1] };
}

/** Never by force, and nothing but this branch. */
export async function pushBranch(git: Git, { name }: Remote, branch: string, tip: string): Promise<void> {
  await git.run(['push', '--quiet', '--no-follow-tags', '--', name, `${tip}:refs/heads/${branch}`]);
}

/** One name for a repository, however its URL is spelt. */
export function repoKey(url: string): string {
  const [, host, path] =
    /^(?:\w+:\/\/(?:[^/]*@)?([^/:]*)(?::\d+)?|(?:[^/]*@)?([^/:]+):)(.*)$/s
      .exec(url)
      ?.filter((part) => part !== undefined) ?? [];
  const key = host ? `${host}/${path!.replace(/^\/+/, '')}`.toLowerCase() : (path ?? url);
  return key.replace(/(\/?\.git)?\/?$/, '');
}
