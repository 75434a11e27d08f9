import { HostError } from './code-host.js';
import { run, type RunOptions } from './github-cli.js';

export interface GitHubRepo {
  host: string;
  owner: string;
  name: string;
}

export interface Remote extends GitHubRepo {
  isSsh: boolean;
}

const PUBLIC_HOST = 'github.com';
const URL_FORM = /^(https?|git|ssh|git\+ssh|ssh\+git):\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/(.*)$/i;
const SCP_FORM = /^(?:[^/:]*@)?([^/:]+):(?!\/\/)\/?(.*)$/;

/** Undefined for anything but an owner and a name on some host. */
export function parseRemote(url: string): Remote | undefined {
  const [, scheme, host, path] = URL_FORM.exec(url) ?? [];
  if (scheme) return remoteAt(host, path, /ssh/i.test(scheme));
  const scp = SCP_FORM.exec(url);
  return scp ? remoteAt(scp[1], scp[2], true) : undefined;
}

function remoteAt(host = '', path = '', isSsh = false): Remote | undefined {
  const [, owner, name] = /^([\w.-]+)\/([\w.-]+?)(?:\.git)?\/*$/.exec(path) ?? [];
  // The host becomes an argument, where a leading dash would be an option.
  if (!owner || !name || !/^\w[\w.-]*$/.test(host)) return undefined;
  return { host: host.replace(/^(?:www|ssh)\.github\.com$/i, PUBLIC_HOST), owner, name, isSsh };
}

export async function findRepo(url: string, options: RunOptions): Promise<GitHubRepo> {
  const remote = parseRemote(url) ?? fromGhRepo(url, options.env);
  if (!remote) {
    const shown = url.replace(/\/\/[^/]*@/, '//');
    throw new HostError(`The remote ${shown} is not a GitHub repository, so it has no pull requests.`, false);
  }
  const { owner, name } = remote;
  let host = remote.host.toLowerCase();
  if (await isGitHub(host, options)) return { host, owner, name };
  if (remote.isSsh) {
    host = await behindAlias(remote.host, options);
    if (await isGitHub(host, options)) return { host, owner, name };
  }
  throw new HostError(
    `gh has no login for ${host}. If it is a GitHub host, run \`gh auth login --hostname ${host}\` on the machine.`,
    false,
  );
}

/** Only for a local path: a worker serves many repositories, and one variable must not redirect them all. */
function fromGhRepo(url: string, { GH_REPO, GH_HOST }: NodeJS.ProcessEnv): Remote | undefined {
  if (!GH_REPO || !/^(?:file:\/\/|[^:]*$|\/)/.test(url)) return undefined;
  const parts = GH_REPO.split('/');
  const host = parts.length === 3 ? parts.shift() : GH_HOST || PUBLIC_HOST;
  return parseRemote(GH_REPO) ?? remoteAt(host, parts.join('/'));
}

/** `gh api` would send GH_ENTERPRISE_TOKEN to any host at all, so it gets only those that its user named. */
async function isGitHub(host: string, options: RunOptions): Promise<boolean> {
  if (host === PUBLIC_HOST || host === options.env.GH_HOST?.toLowerCase()) return true;
  const { code, stdout } = await run('gh', ['config', 'get', 'user', `--host=${host}`], options);
  return code === 0 && stdout.trim() !== '';
}

/** `ssh -G` prints the configuration and connects to nothing. */
async function behindAlias(alias: string, options: RunOptions): Promise<string> {
  const { stdout } = await run('ssh', ['-G', alias], options);
  const host = (/^hostname (\S+)/m.exec(stdout)?.[1] ?? alias).toLowerCase();
  return host === `ssh.${PUBLIC_HOST}` ? PUBLIC_HOST : host;
}
