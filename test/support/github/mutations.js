import { git, tip } from './git.js';
import { Refusal } from './refusal.js';

export const mutations = {
  CreatePullRequest(repo, { headRefName: branch, baseRefName: base, title, body, draft }) {
    const [head, baseTip] = [tip(repo.path, branch), tip(repo.path, base)];
    refuseIf(!head, 'Head ref must be a branch');
    refuseIf(!baseTip, 'Base ref must be a branch');
    refuseIf(!title.trim(), "Title can't be blank");
    refuseIf(Array.from(title).length > 256, 'Title is too long (maximum is 256 characters)');
    refuseIf(Array.from(body).length > 65_536, 'Body is too long (maximum is 65536 characters)');
    refuseIf(draft && !repo.drafts, 'Draft pull requests are not supported in this repository.');
    refuseIf(
      repo.pulls.some(
        (pull) => pull.state === 'open' && !pull.isFork && pull.branch === branch && pull.base === base,
      ),
      `A pull request already exists for ${repo.id.split('/')[0]}:${branch}.`,
    );
    refuseIf(!git(repo.path, 'rev-list', `${baseTip}..${head}`), `No commits between ${base} and ${branch}`);
    const { number, url } = repo.addPull({ branch, base, title, body, isDraft: draft });
    return { pullRequest: { number, url } };
  },

  MarkPullRequestReadyForReview(_repo, _input, pull) {
    refuseIf(pull.state !== 'open', 'Pull request is closed');
    pull.isDraft = false;
  },

  EnablePullRequestAutoMerge(repo, input, pull) {
    refuseIf(!repo.autoMerge, 'Auto merge is not allowed for this repository');
    checkTarget(pull, input);
    checkMethod(input);
    const state = repo.mergeState(pull);
    refuseIf(!repo.mergeQueue && state !== 'BLOCKED', `Pull request is in ${state.toLowerCase()} status`);
    pull.autoMerge = true;
    repo.runAutoMerge();
  },

  DisablePullRequestAutoMerge(_repo, _input, pull) {
    refuseIf(pull.state !== 'open' || !pull.autoMerge, "Can't disable auto-merge for this pull request.");
    pull.autoMerge = false;
  },

  EnqueuePullRequest(repo, input, pull) {
    checkTarget(pull, input);
    refuseIf(!repo.mergeQueue, 'No merge queue found for the base branch');
    refuseIf(repo.mergeState(pull) === 'BLOCKED', 'Required status checks have not passed.');
    pull.isQueued = true;
  },

  DequeuePullRequest(_repo, _input, pull) {
    refuseIf(!pull.isQueued, 'Pull request is not in the merge queue');
    pull.isQueued = false;
  },

  MergePullRequest(repo, input, pull) {
    checkTarget(pull, input);
    checkMethod(input);
    refuseIf(!repo.isAdmin && repo.mergeQueue, 'Changes must be made through the merge queue');
    refuseIf(!repo.isAdmin && repo.mergeState(pull) === 'BLOCKED', 'Required status checks have not passed.');
    refuseIf(!repo.land(pull), 'Pull Request is not mergeable');
  },
};

function checkTarget(pull, { expectedHeadOid }) {
  refuseIf(pull.state !== 'open', 'Pull Request is not mergeable');
  refuseIf(pull.isDraft, 'Pull Request is still a draft');
  // Stricter than GitHub, which takes any head when none is named.
  refuseIf(expectedHeadOid !== pull.head, 'Head branch was modified. Review and try the merge again.');
}

function checkMethod({ mergeMethod }) {
  refuseIf(mergeMethod !== 'SQUASH', 'Only squash merges are allowed on this repository.');
}

function refuseIf(condition, message) {
  if (condition) throw new Refusal(message);
}
