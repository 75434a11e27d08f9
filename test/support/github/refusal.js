/** GitHub refuses a GraphQL request with status 200 and a typed error. */
export class Refusal extends Error {
  constructor(message, type = 'UNPROCESSABLE') {
    super(message);
    this.type = type;
  }
}

export function findPull(repo, number) {
  const pull = repo.pulls.find((each) => each.number === number);
  if (pull) return pull;
  throw new Refusal(`Could not resolve to a PullRequest with the number of ${number}.`, 'NOT_FOUND');
}
