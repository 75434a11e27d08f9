export interface HostedPr {
  number: number;
  url: string;
  state: 'open' | 'merged' | 'closed';
  isDraft: boolean;
  /** The commit at its head, where the host still knows it. */
  head: string | null;
  autoMerge: boolean;
}

/** A pull request and the checks of its head commit, read together. */
export interface PrStatus extends HostedPr {
  /** Epoch milliseconds. */
  createdAt: number;
  /** `none` only when the host says that there are none. What cannot be read is `pending`. */
  checks: 'green' | 'red' | 'pending' | 'none';
  failing: { name: string; url: string | null }[];
}

export interface NewPr {
  branch: string;
  base: string;
  title: string;
  body: string;
  draft: boolean;
}

/** Its message is for a person. */
export class HostError extends Error {
  constructor(
    message: string,
    /** The host did not judge the request: it is rate-limiting, failing or out of reach. */
    readonly isPassing: boolean,
  ) {
    super(message);
  }
}

/** The service that holds one repository's pull requests. Every method throws `HostError`. */
export interface CodeHost {
  /** Every pull request from this branch of the repository itself, never a fork's, newest first. */
  pullRequestsFrom(branch: string): Promise<HostedPr[]>;
  open(pr: NewPr): Promise<Pick<HostedPr, 'number' | 'url'>>;
  status(number: number): Promise<PrStatus>;
  markReady(number: number): Promise<void>;
  /** Whether the branch has required checks, which are all that auto-merge waits for. */
  requiresChecks(base: string): Promise<boolean>;
  /** False when auto-merge is not available for it. It never merges at once. */
  armAutoMerge(number: number, head: string): Promise<boolean>;
  /** Also takes it out of a merge queue. */
  disarmAutoMerge(number: number): Promise<void>;
  /** Squashes it, only if `head` is still its head. `queued` means that a merge queue will. */
  merge(number: number, head: string): Promise<'merged' | 'queued'>;
}
