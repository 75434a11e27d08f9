import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { runProgram, type ProgramOptions } from './run-program.js';

const TIMEOUT_MS = 15 * 60_000;

/** They would point every command at the repository that the worker was started in. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;

/** A diff that reads the same whatever the person's configuration says, and with no program of the repository's run. */
export const PLAIN_DIFF = [
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--no-renames',
  '--src-prefix=a/',
  '--dst-prefix=b/',
];

type GitOptions = Partial<Omit<ProgramOptions, 'cwd'>>;

export class GitError extends Error {}

export function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^/\s]*@/g, '$1');
}

function complaintOf(stderr: string): string {
  const lines = stderr.split(/[\r\n]+/).map((line) => line.trim().replace(/^(fatal|error): /, ''));
  const words = lines.filter((line) => line && !line.startsWith('hint:')).slice(-6);
  return withoutCredentials(words.join(' ')).slice(0, 1000).replace(/\.$/, '');
}

/** git 2.25 or later in one directory, with this machine's own configuration and credentials. */
export class Git {
  constructor(
    readonly cwd: string,
    private readonly defaults: GitOptions = {},
  ) {}

  /** Its output as it is, or as much of it as `mostBytes` allows. */
  async bytes(args: string[], options: GitOptions = {}): Promise<Buffer> {
    if (!existsSync(this.cwd)) throw new GitError(`${this.cwd} is gone`);
    const settings = { timeoutMs: TIMEOUT_MS, ...this.defaults, ...options };
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name))),
      // Nobody is there to type a password, and the other transports can run commands.
      GIT_TERMINAL_PROMPT: '0',
      GIT_ALLOW_PROTOCOL: 'http:https:ssh:git:file',
      // A look must not take the index's lock from under the agent.
      GIT_OPTIONAL_LOCKS: '0',
      ...settings.env,
    };
    const { ok, timedOut, stdout, stderr } = await runProgram(['git', ...args], {
      ...settings,
      cwd: this.cwd,
      env,
    });
    if (ok || stdout.length > (settings.mostBytes ?? Infinity)) return stdout;
    throw new GitError(
      timedOut ? 'git took too long' : complaintOf(stderr) || 'git failed, and gave no reason',
    );
  }

  async run(args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, '');
  }

  /** Null where git says no. */
  ask(args: string[], options?: GitOptions): Promise<string | null> {
    return this.run(args, options).catch((error: unknown) => {
      if (error instanceof GitError) return null;
      throw error;
    });
  }

  /** For a command that is given `-z`. */
  async list(args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.bytes(args, options)).toString().split('\0').slice(0, -1);
  }

  commitOf(ref: string): Promise<string | null> {
    return this.ask(['rev-parse', '--quiet', '--verify', `${ref}^{commit}`]);
  }

  /** Asks for one of git's own paths, which it may give relative to the directory. */
  async pathOf(...option: string[]): Promise<string | null> {
    const path = await this.ask(['rev-parse', ...option]);
    return path && resolve(this.cwd, path);
  }

  /** Null on a detached head, and outside a checkout. */
  async currentBranch(): Promise<string | null> {
    return (await this.ask(['symbolic-ref', '--quiet', 'HEAD']))?.replace('refs/heads/', '') ?? null;
  }

  /** Options for a commit on a machine whose git knows no author. */
  async identity(): Promise<string[]> {
    const isKnown = await this.ask(['var', 'GIT_COMMITTER_IDENT']);
    return isKnown ? [] : ['-c', 'user.name=Muster', '-c', 'user.email=muster@localhost'];
  }
}
