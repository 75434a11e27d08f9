import { mutations } from './mutations.js';
import { queries } from './queries.js';
import { findPull, Refusal } from './refusal.js';

/** What each document is called in `calls`, `fail` and `hold`. The look-ups before a change have no name. */
const OPERATIONS = {
  List: 'list',
  Status: 'status',
  Rules: 'rules',
  CreatePullRequest: 'open',
  MarkPullRequestReadyForReview: 'ready',
  EnablePullRequestAutoMerge: 'arm',
  DisablePullRequestAutoMerge: 'disarm',
  DequeuePullRequest: 'disarm',
  MergePullRequest: 'merge',
  EnqueuePullRequest: 'merge',
};

/** It knows the worker's documents by their names, and does not parse them. */
export function answer(repos, { query, variables }) {
  const [, name] = /^(?:query|mutation) (\w+)/.exec(query);
  const { input } = variables;
  const nodeId = input ? (input.repositoryId ?? input.pullRequestId ?? input.id) : undefined;
  const [id, number] = (nodeId ?? `${variables.owner}/${variables.name}`).split('#');
  const repo = repos.get(id);
  if (!repo)
    return refused(new Refusal(`Could not resolve to a Repository with the name '${id}'.`, 'NOT_FOUND'));

  if (repo.isOldServer && query.includes('rules(')) {
    return { body: { errors: [{ message: "Field 'rules' doesn't exist on type 'Ref'" }] } };
  }

  const apply = () => {
    repo.runAutoMerge();
    try {
      if (input) {
        const result = mutations[name](repo, input, number && findPull(repo, Number(number)));
        return { body: { data: { result: result ?? { clientMutationId: null } } } };
      }
      const errors = [];
      const repository = queries[name](repo, variables, errors);
      return { body: { data: { repository }, ...(errors.length > 0 && { errors }) } };
    } catch (error) {
      if (error instanceof Refusal) return refused(error);
      throw error;
    }
  };
  return OPERATIONS[name] ? repo.perform(OPERATIONS[name], apply) : apply();
}

function refused({ type, message }) {
  return { body: { data: null, errors: [{ type, message }] } };
}
