import { findPull } from './refusal.js';

const PAGE = 100;

export const queries = {
  Repository: (repo) => ({ id: repo.id }),

  List(repo, { branch, after }) {
    const pulls = repo.pulls.filter((pull) => pull.branch === branch).reverse();
    return { pullRequests: page(pulls, after, (pull) => pullNode(repo, pull)) };
  },

  LookUp: (repo, { number }) => ({ pullRequest: pullNode(repo, findPull(repo, number)) }),

  Rules: (repo, { ref }, errors) => ({ ref: rules(repo, ref, errors) }),

  Status(repo, { number, after }, errors) {
    const pull = findPull(repo, number);
    const node = pullNode(repo, pull);
    const checks = repo.checksOf(node.headRefOid);
    if (!repo.canReadChecks)
      errors.push(forbidden('pullRequest', 'commits', 'nodes', 0, 'commit', 'statusCheckRollup'));
    const statusCheckRollup =
      repo.canReadChecks && checks.length > 0 ? { contexts: page(checks, after, checkNode) } : null;
    const commits = { nodes: [{ commit: { oid: node.headRefOid, statusCheckRollup } }] };
    return { pullRequest: { ...node, commits, baseRef: rules(repo, `refs/heads/${pull.base}`, errors) } };
  },
};

function page(items, after, toNode) {
  const start = Number(after ?? 0);
  return {
    nodes: items.slice(start, start + PAGE).map((item, index) => toNode(item, start + index)),
    pageInfo: { hasNextPage: start + PAGE < items.length, endCursor: `${start + PAGE}` },
  };
}

function forbidden(...path) {
  const message = 'Resource not accessible by personal access token';
  return { type: 'FORBIDDEN', message, path: ['repository', ...path] };
}

function pullNode(repo, pull) {
  const createdAt = new Date(pull.createdAt).toISOString();
  return {
    id: `${repo.id}#${pull.number}`,
    number: pull.number,
    url: pull.url,
    state: pull.state.toUpperCase(),
    isDraft: pull.isDraft,
    createdAt,
    headRefName: pull.branch,
    headRefOid: pull.head,
    isCrossRepository: pull.isFork,
    autoMergeRequest: pull.autoMerge ? { enabledAt: createdAt } : null,
    isInMergeQueue: pull.isQueued,
    isMergeQueueEnabled: repo.mergeQueue,
    mergeStateStatus: repo.mergeState(pull),
  };
}

function checkNode({ name, state, url = null, isStatus, workflow = 'ci', isWorkflowRunning }, index) {
  if (isStatus) return { name, url, state: state.toUpperCase() };
  const isRunning = ['pending', 'queued', 'in_progress', 'waiting'].includes(state);
  return {
    name,
    url,
    conclusion: isRunning ? null : state.toUpperCase(),
    databaseId: index + 1,
    checkSuite: {
      id: `suite-${index}`,
      status: isRunning || isWorkflowRunning ? 'IN_PROGRESS' : 'COMPLETED',
      workflowRun: { event: 'pull_request', workflow: { id: workflow } },
    },
  };
}

/** Only main is protected. */
function rules(repo, ref, errors) {
  const names = ref === 'refs/heads/main' ? repo.requiredChecks : [];
  const protection = names.length > 0 && !repo.rulesets ? { requiredStatusCheckContexts: names } : null;
  const required = { parameters: { requiredStatusChecks: names.map((context) => ({ context })) } };
  if (!repo.isAdmin) errors.push(forbidden('ref', 'branchProtectionRule'));
  return {
    branchProtectionRule: repo.isAdmin && protection ? { ...protection, requiresStatusChecks: true } : null,
    refUpdateRule: repo.isAdmin ? null : protection,
    rules: repo.isOldServer
      ? undefined
      : { nodes: repo.rulesets ? [{ parameters: null }, { parameters: {} }, required] : [] },
  };
}
