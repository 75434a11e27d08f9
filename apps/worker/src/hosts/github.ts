import { setTimeout as sleep } from 'node:timers/promises';
import { HostError, type CodeHost, type HostedPr, type NewPr, type PrStatus } from './code-host.js';
import { ask, Unprocessable, type Answer, type Operation } from './github-api.js';
import { judge, requiredChecks } from './github-checks.js';
import type { RunOptions } from './github-cli.js';
import * as Q from './github-queries.js';
import { findRepo, type GitHubRepo } from './github-remote.js';

const MAX_TITLE = 256;
const MAX_BODY = 65_536;

/** A pull request shows a push, and whether it can merge, a moment late. These are the waits between looks. */
const SETTLE_MS = [250, 750, 2_000];

/** Auto-merge, then the queue that it may have fed meanwhile, then one more for a race that was lost. */
const DISARM_STEPS = 3;

const OBSTACLES: Record<string, string> = {
  BLOCKED: "the base branch's rules are not met; a review or a check may be missing",
  BEHIND: 'the base branch requires it to be up to date',
  DIRTY: 'it conflicts with the base branch',
};

/** It uses `gh api` alone. `gh pr` guesses from the checkout, differs by version, and may merge on `--auto`. */
export class GitHub implements CodeHost {
  private repo?: GitHubRepo;

  constructor(
    private readonly remoteUrl: string,
    private readonly options: RunOptions,
  ) {}

  async pullRequestsFrom(branch: string): Promise<HostedPr[]> {
    const found: HostedPr[] = [];
    let after: string | null | undefined;
    for (;;) {
      const { data } = await this.query(Q.LIST, { branch, after });
      const { nodes, pageInfo } = data.pullRequests;
      found.push(...nodes.filter((pr) => !pr.isCrossRepository && pr.headRefName === branch).map(hosted));
      if (!pageInfo.hasNextPage) return found;
      after = pageInfo.endCursor;
    }
  }

  /** Gives the open one if there is one already, and an ordinary one where the repository has no drafts. */
  async open(pr: NewPr): Promise<Pick<HostedPr, 'number' | 'url'>> {
    const input = {
      repositoryId: (await this.query(Q.REPOSITORY, {})).data.id,
      headRefName: pr.branch,
      baseRefName: pr.base,
      title: clip(pr.title, MAX_TITLE),
      body: clip(pr.body, MAX_BODY),
      draft: pr.draft,
    };
    try {
      return (await this.mutate(Q.OPEN, input)).pullRequest;
    } catch (error) {
      if (pr.draft && says(error, /draft pull requests are not supported/i)) {
        return this.open({ ...pr, draft: false });
      }
      if (!says(error, /a pull request already exists/i)) throw error;
      const existing = (await this.pullRequestsFrom(pr.branch)).find(({ state }) => state === 'open');
      if (!existing) throw error;
      return { number: existing.number, url: existing.url };
    }
  }

  async status(number: number): Promise<PrStatus> {
    const checks: Q.Check[] = [];
    let isComplete = true;
    let head: string | null | undefined;
    let after: string | null | undefined;
    for (;;) {
      const { data, unread } = await this.query(Q.STATUS, { number, after });
      const pr = data.pullRequest;
      const known = { ...hosted(pr), createdAt: Date.parse(pr.createdAt) };
      const commit = pr.commits.nodes[0]?.commit;
      head ??= pr.headRefOid;
      // A push is landing, so these are another commit's checks.
      if (pr.headRefOid !== head || commit?.oid !== head) return { ...known, checks: 'pending', failing: [] };

      const page = commit.statusCheckRollup?.contexts;
      checks.push(...(page?.nodes.filter((check) => check !== null) ?? []));
      if (unread.includes('commits') || page?.nodes.includes(null)) isComplete = false;
      if (!page?.pageInfo.hasNextPage) {
        return { ...known, ...judge(checks, requiredChecks(pr.baseRef), isComplete) };
      }
      after = page.pageInfo.endCursor;
    }
  }

  async markReady(number: number): Promise<void> {
    const pr = await this.lookUp(number);
    if (pr.isDraft) await this.mutate(Q.READY, { pullRequestId: pr.id });
  }

  async requiresChecks(base: string): Promise<boolean> {
    const { data } = await this.query(Q.BRANCH_RULES, { ref: `refs/heads/${base}` });
    return requiredChecks(data.ref).length > 0;
  }

  async armAutoMerge(number: number, head: string): Promise<boolean> {
    const pr = await this.settled(number, head);
    assertMergeable(pr, head);
    if (hosted(pr).autoMerge) return true;
    try {
      await this.mutate(Q.ARM, { pullRequestId: pr.id, expectedHeadOid: head, mergeMethod: 'SQUASH' });
      return true;
    } catch (error) {
      // The setting is off, or nothing is left to wait for. GitHub words these in many ways.
      if (error instanceof Unprocessable) return false;
      throw error;
    }
  }

  async disarmAutoMerge(number: number): Promise<void> {
    let refusal = new HostError(`Pull request ${number} is still set to merge.`, true);
    for (let step = 0; ; step++) {
      const pr = await this.lookUp(number);
      if (!hosted(pr).autoMerge) return;
      if (step === DISARM_STEPS) throw refusal;
      try {
        if (pr.isInMergeQueue) await this.mutate(Q.DEQUEUE, { id: pr.id });
        else await this.mutate(Q.DISARM, { pullRequestId: pr.id });
      } catch (error) {
        // It may have merged or joined the queue since the look.
        if (!(error instanceof Unprocessable)) throw error;
        refusal = error;
      }
    }
  }

  async merge(number: number, head: string): Promise<'merged' | 'queued'> {
    const pr = await this.settled(number, head);
    // The answer to an earlier attempt may have been lost.
    if (pr.state === 'MERGED' && pr.headRefOid === head) return 'merged';
    assertMergeable(pr, head);
    const target = { pullRequestId: pr.id, expectedHeadOid: head };
    if (pr.isMergeQueueEnabled) {
      if (!pr.isInMergeQueue) await this.mutate(Q.ENQUEUE, target);
      return 'queued';
    }
    // The API lets an admin merge past the branch's rules without asking for it, so the refusal is made here.
    const obstacle = OBSTACLES[pr.mergeStateStatus];
    if (obstacle) throw new HostError(`Pull request ${number} cannot merge: ${obstacle}.`, false);
    if (pr.mergeStateStatus === 'UNKNOWN') {
      throw new HostError(`GitHub does not know yet whether pull request ${number} can merge.`, true);
    }
    await this.mutate(Q.MERGE, { ...target, mergeMethod: 'SQUASH' });
    return 'merged';
  }

  private async settled(number: number, head: string): Promise<Q.PrToMerge> {
    let pr = await this.lookUp(number);
    for (const wait of SETTLE_MS) {
      if (pr.state !== 'OPEN' || (pr.headRefOid === head && pr.mergeStateStatus !== 'UNKNOWN')) break;
      await sleep(wait);
      pr = await this.lookUp(number);
    }
    return pr;
  }

  private async lookUp(number: number): Promise<Q.PrToMerge> {
    return (await this.query(Q.LOOK_UP, { number })).data.pullRequest;
  }

  private async query<Data>(operation: Operation<Data>, variables: object): Promise<Answer<Data>> {
    const { host, owner, name } = await this.locate();
    const send = (document: Operation<Data>): Promise<Answer<Data>> =>
      ask(host, document, { owner, name, ...variables }, this.options);
    try {
      return await send(operation);
    } catch (error) {
      // An older Enterprise Server refuses the whole query over this one field.
      if (!says(error, /Field 'rules' doesn't exist/)) throw error;
      return send(Q.withoutRulesets(operation));
    }
  }

  private async mutate<Data>(operation: Operation<Data>, input: object): Promise<Data> {
    return (await ask((await this.locate()).host, operation, { input }, this.options)).data;
  }

  private async locate(): Promise<GitHubRepo> {
    return (this.repo ??= await findRepo(this.remoteUrl, this.options));
  }
}

function hosted(pr: Q.Pr): HostedPr {
  const state = ({ OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const)[pr.state];
  // A merged pull request keeps the request that merged it, and a queued one may have none.
  const autoMerge = state === 'open' && (pr.autoMergeRequest !== null || pr.isInMergeQueue);
  return { number: pr.number, url: pr.url, state, isDraft: pr.isDraft, head: pr.headRefOid, autoMerge };
}

function assertMergeable(pr: Q.Pr, head: string): void {
  const refuse = (why: string): never => {
    throw new HostError(`Pull request ${pr.number} ${why}.`, false);
  };
  if (pr.state !== 'OPEN') refuse(`is ${pr.state.toLowerCase()}`);
  if (pr.isDraft) refuse('is a draft');
  if (pr.headRefOid !== head) refuse(`is no longer at commit ${head.slice(0, 7)}`);
}

function says(error: unknown, words: RegExp): boolean {
  return error instanceof HostError && words.test(error.message);
}

/** GitHub refuses the whole pull request over one character too many. */
function clip(text: string, limit: number): string {
  const characters = Array.from(text.toWellFormed());
  return (characters.length > limit ? [...characters.slice(0, limit - 1), '…'] : characters).join('');
}
