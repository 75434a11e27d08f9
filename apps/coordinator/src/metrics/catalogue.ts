import { Merge, Need, SkipReason, TurnState, isTurnOver } from '#protocol';

export type Labels = Record<string, string>;

/** A counter, or with `buckets` a histogram, whose value is kept in Postgres. */
export interface Total {
  name: string;
  help: string;
  /** Every set of labels that it can have. Each is served from zero, so that its first increment shows. */
  labelSets: (tools: string[]) => Labels[];
  buckets?: number[];
}

export const TOKEN_FIELDS = {
  input: 'inputTokens',
  output: 'outputTokens',
  cache_read: 'cacheReadTokens',
  cache_creation: 'cacheCreationTokens',
} as const;

const MERGE_OUTCOMES = Merge.options.flatMap(({ shape: { outcome } }): string[] =>
  'options' in outcome ? outcome.options : [outcome.value],
);

/** From a second to a day. */
const LONG_BUCKETS = [1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 4 * 3600, 86_400];

const unlabelled = (): Labels[] => [{}];
const each = (label: string, values: readonly string[], more: Labels = {}): Labels[] =>
  values.map((value) => ({ ...more, [label]: value }));

export const TOTALS = {
  sessionsStarted: {
    name: 'muster_sessions_started_total',
    help: 'Sessions that were started or adopted',
    labelSets: unlabelled,
  },
  sessionsEnded: {
    name: 'muster_sessions_ended_total',
    help: 'Sessions that ended',
    labelSets: () => each('outcome', ['done', 'stopped', 'failed']),
  },
  unknownScreens: {
    name: 'muster_unknown_screens_total',
    help: 'Times that a session came to a screen that no rule knew',
    labelSets: (tools) => each('tool', tools),
  },
  waits: {
    name: 'muster_need_wait_seconds',
    help: 'How long a session needed a person, counted when the need is over',
    labelSets: () => each('need', Need.options),
    buckets: LONG_BUCKETS,
  },
  turns: {
    name: 'muster_turns_total',
    help: 'Turns that ended',
    labelSets: () => each('state', TurnState.options.filter(isTurnOver)),
  },
  delivery: {
    name: 'muster_delivery_seconds',
    help: "From a turn's last dispatch to the proof that the agent has it",
    labelSets: unlabelled,
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60],
  },
  turnWait: {
    name: 'muster_turn_wait_seconds',
    help: 'From accepting a prompt to the proof that the agent has it, with its time in the queue',
    labelSets: unlabelled,
    buckets: [0.05, 0.25, ...LONG_BUCKETS],
  },
  turnWork: {
    name: 'muster_turn_work_seconds',
    help: "From a turn's delivery to its end",
    labelSets: unlabelled,
    buckets: LONG_BUCKETS,
  },
  tokens: {
    name: 'muster_tokens_total',
    help: 'Tokens that agents used',
    labelSets: (tools) => tools.flatMap((tool) => each('kind', Object.keys(TOKEN_FIELDS), { tool })),
  },
  cost: {
    name: 'muster_cost_usd_total',
    help: 'Dollars that agents spent, where their tool gives a price',
    labelSets: (tools) => each('tool', tools),
  },
  handoffs: {
    name: 'muster_handoffs_total',
    help: 'Handoffs, with why one was skipped or the step at which it failed',
    labelSets: () => [
      { outcome: 'done', reason: 'none' },
      ...each('reason', SkipReason.options, { outcome: 'skipped' }),
      ...each('reason', ['push', 'pr'], { outcome: 'failed' }),
    ],
  },
  merges: {
    name: 'muster_merges_total',
    help: 'What a handoff or the CI watch did about a merge',
    labelSets: () => each('outcome', MERGE_OUTCOMES),
  },
} satisfies Record<string, Total>;
