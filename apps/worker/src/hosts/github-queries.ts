// Each GraphQL document, beside the shape of its answer.
import { z } from 'zod';
import type { Operation } from './github-api.js';

const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';
const PageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });

const PR = 'id number url state isDraft headRefOid isInMergeQueue autoMergeRequest { enabledAt }';
const Pr = z.object({
  id: z.string(),
  number: z.number(),
  url: z.string(),
  state: z.enum(['OPEN', 'MERGED', 'CLOSED']),
  isDraft: z.boolean(),
  headRefOid: z.string().nullable(),
  isInMergeQueue: z.boolean(),
  autoMergeRequest: z.object({}).nullable(),
});
export type Pr = z.infer<typeof Pr>;

// Only an admin reads `branchProtectionRule`; `refUpdateRule` is everyone else's view of it. `rules` are the rulesets.
const RULE_FIELDS = ['branchProtectionRule', 'refUpdateRule', 'rules'];
const RULESETS = `
  rules(first: 100) {
    nodes { parameters { ... on RequiredStatusChecksParameters { requiredStatusChecks { context } } } }
  }`;
const RULES = `
  branchProtectionRule { requiresStatusChecks requiredStatusCheckContexts }
  refUpdateRule { requiredStatusCheckContexts }
  ${RULESETS}`;
const Protection = z.object({ requiredStatusCheckContexts: z.array(z.string()).nullable() });
const RuleParameters = z.object({
  requiredStatusChecks: z.array(z.object({ context: z.string() })).optional(),
});
const BranchRules = z.object({
  branchProtectionRule: Protection.extend({ requiresStatusChecks: z.boolean() }).nullable(),
  refUpdateRule: Protection.nullable(),
  rules: z
    .object({ nodes: z.array(z.object({ parameters: RuleParameters.nullable() }).nullable()) })
    .nullish(),
});
export type BranchRules = z.infer<typeof BranchRules>;

const CHECK = `
  ... on StatusContext { name: context state url: targetUrl }
  ... on CheckRun {
    name conclusion url: detailsUrl databaseId
    checkSuite { id status workflowRun { event workflow { id } } }
  }`;
const WorkflowRun = z.object({ event: z.string(), workflow: z.object({ id: z.string() }) });
/** A commit status or a check run. A run has no conclusion until it ends. */
const Check = z
  .object({
    name: z.string(),
    url: z.string().nullable(),
    state: z.string().optional(),
    conclusion: z.string().nullish(),
    databaseId: z.number().nullish(),
    checkSuite: z
      .object({ id: z.string(), status: z.string(), workflowRun: WorkflowRun.nullable() })
      .optional(),
  })
  .transform(({ conclusion, state, ...check }) => ({ ...check, state: state ?? conclusion }));
export type Check = z.infer<typeof Check>;

function query<Data>(
  name: string,
  parameters: string,
  selection: string,
  data: z.ZodType<Data>,
  optional?: string[],
): Operation<Data> {
  return {
    query: `query ${name}($owner: String!, $name: String! ${parameters}) {
      repository(owner: $owner, name: $name) { ${selection} }
    }`,
    data: z.object({ repository: data }).transform(({ repository }) => repository),
    optional,
  };
}

function mutation<Data>(name: string, selection: string, data: z.ZodType<Data>): Operation<Data> {
  const field = name.charAt(0).toLowerCase() + name.slice(1);
  return {
    query: `mutation ${name}($input: ${name}Input!) { result: ${field}(input: $input) { ${selection} } }`,
    data: z.object({ result: data }).transform(({ result }) => result),
  };
}

export function withoutRulesets<Data>(operation: Operation<Data>): Operation<Data> {
  return { ...operation, query: operation.query.replace(RULESETS, '') };
}

export const REPOSITORY = query('Repository', '', 'id', z.object({ id: z.string() }));

export const LIST = query(
  'List',
  '$branch: String!, $after: String',
  `pullRequests(headRefName: $branch, first: 100, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {
    nodes { ${PR} headRefName isCrossRepository } ${PAGE_INFO}
  }`,
  z.object({
    pullRequests: z.object({
      nodes: z.array(Pr.extend({ headRefName: z.string(), isCrossRepository: z.boolean() })),
      pageInfo: PageInfo,
    }),
  }),
);

const PrToMerge = Pr.extend({ mergeStateStatus: z.string(), isMergeQueueEnabled: z.boolean() });
export type PrToMerge = z.infer<typeof PrToMerge>;
export const LOOK_UP = query(
  'LookUp',
  '$number: Int!',
  `pullRequest(number: $number) { ${PR} mergeStateStatus isMergeQueueEnabled }`,
  z.object({ pullRequest: PrToMerge }),
);

const Rollup = z.object({ contexts: z.object({ nodes: z.array(Check.nullable()), pageInfo: PageInfo }) });
const Commit = z.object({ oid: z.string(), statusCheckRollup: Rollup.nullable() });
export const STATUS = query(
  'Status',
  '$number: Int!, $after: String',
  `pullRequest(number: $number) {
    ${PR} createdAt baseRef { ${RULES} }
    commits(last: 1) { nodes { commit {
      oid statusCheckRollup { contexts(first: 100, after: $after) { nodes { ${CHECK} } ${PAGE_INFO} } }
    } } }
  }`,
  z.object({
    pullRequest: Pr.extend({
      createdAt: z.iso.datetime(),
      baseRef: BranchRules.nullable(),
      commits: z.object({ nodes: z.array(z.object({ commit: Commit }).nullable()) }),
    }),
  }),
  ['commits', ...RULE_FIELDS],
);

export const BRANCH_RULES = query(
  'Rules',
  '$ref: String!',
  `ref(qualifiedName: $ref) { ${RULES} }`,
  z.object({ ref: BranchRules.nullable() }),
  RULE_FIELDS,
);

export const OPEN = mutation(
  'CreatePullRequest',
  'pullRequest { number url }',
  z.object({ pullRequest: Pr.pick({ number: true, url: true }) }),
);

const change = (name: string): Operation<object> => mutation(name, 'clientMutationId', z.object({}));
export const READY = change('MarkPullRequestReadyForReview');
export const ARM = change('EnablePullRequestAutoMerge');
export const DISARM = change('DisablePullRequestAutoMerge');
export const ENQUEUE = change('EnqueuePullRequest');
export const DEQUEUE = change('DequeuePullRequest');
export const MERGE = change('MergePullRequest');
