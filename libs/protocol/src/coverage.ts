import type { Evidence, Gap } from './link/apps.js';
import { SOURCE_MAPPING_CAPABILITY } from './source-mapping.js';

export const LINK_APP_GAPS_MAX = 20;

export const GAP_FIXES = {
  'no-store-registered': 'Register the store with window.muster?.store(name, () => state).',
  'no-signal-on-mutation': 'Call window.muster?.signal(name) where the change is made.',
  'source-mapping-off': 'Add the plugin from muster/vite to the dev server.',
  'no-source-mapping': 'Render the control from JSX or HTML, or give it a data-muster-source attribute.',
  'missing-testid': 'Give the control a data-testid attribute.',
  'no-route-signal': 'Change the address when the view changes, or send a signal.',
  'undeclared-control': 'Make the control a button or a link, or give it a role and a name.',
  'undeclared-change': 'Put the value that changed in a registered store.',
  'intent-undischarged': 'Add a check for each thing that the goal promises.',
  'no-flow-intent': 'Say in the goal what the plan is meant to prove.',
} as const;
export type GapKind = keyof typeof GAP_FIXES;

export type CapabilityState = 'seen' | 'missing' | 'not-seen' | 'not-applicable';

export interface Coverage {
  percent: number;
  capabilities: { name: string; state: CapabilityState }[];
}

interface Rule {
  name: string;
  channel?: string;
  /** It overrules the channel. Without one, the channel's absence is enough to be missing. */
  gap?: GapKind;
  /** It concerns one control, and yields to the channel. */
  lesserGap?: GapKind;
}

const RULES: Rule[] = [
  { name: 'page connected' },
  { name: 'DOM actions', channel: 'ui' },
  { name: 'network', channel: 'net' },
  { name: 'console', channel: 'log' },
  { name: 'app state (store registered)', channel: 'state', gap: 'no-store-registered' },
  { name: 'signals on mutation', channel: 'signal', gap: 'no-signal-on-mutation' },
  {
    name: SOURCE_MAPPING_CAPABILITY,
    channel: 'source',
    gap: 'source-mapping-off',
    lesserGap: 'no-source-mapping',
  },
  { name: 'stable test ids', channel: 'testid', gap: 'missing-testid' },
];

export const COVERAGE_CAPABILITIES = RULES.map(({ name }) => name);

const MARKER_GAPS = new Map<string, GapKind>([
  ['source', 'source-mapping-off'],
  ['testid', 'missing-testid'],
]);

type Scored = Pick<Evidence, 'channels' | 'gaps' | 'notApplicable'>;

function stateOf(rule: Rule, { channels, gaps, notApplicable }: Scored): CapabilityState {
  const has = (kind?: GapKind): boolean => gaps.some((gap) => gap.kind === kind);
  if (notApplicable.includes(rule.name)) return 'not-applicable';
  if (channels.length === 0 || has(rule.gap)) return 'missing';
  if (!rule.channel || channels.includes(rule.channel)) return 'seen';
  return !rule.gap || has(rule.lesserGap) ? 'missing' : 'not-seen';
}

export function coverageOf(evidence: Scored): Coverage {
  const capabilities = RULES.map((rule) => ({ name: rule.name, state: stateOf(rule, evidence) }));
  const applicable = capabilities.filter(({ state }) => state !== 'not-applicable').length;
  const seen = capabilities.filter(({ state }) => state === 'seen').length;
  return { percent: applicable === 0 ? 0 : Math.floor((100 * seen) / applicable), capabilities };
}

function latestGaps(gaps: Gap[]): Gap[] {
  return gaps
    .toSorted((a, b) => Date.parse(b.seenAt) - Date.parse(a.seenAt))
    .filter(
      (gap, at, all) =>
        all.findIndex(({ kind, missing }) => kind === gap.kind && missing === gap.missing) === at,
    )
    .slice(0, LINK_APP_GAPS_MAX);
}

/** Adds what a drive has seen to what was known. A drive sees only some pages, so channels add up. */
export function mergeEvidence(
  before: Evidence | undefined,
  seen: Evidence & { closedGaps: string[] },
): Evidence {
  const standing = (before?.gaps ?? []).filter(({ kind }) => !seen.closedGaps.includes(kind));
  const gaps = latestGaps([...seen.gaps, ...standing]);
  const both = (key: 'stack' | 'channels' | 'adapters', most: number): string[] =>
    [...new Set([...seen[key], ...(before?.[key] ?? [])])].slice(0, most);
  // A page that never said HELLO has not withdrawn anything.
  const declarer = seen.channels.length > 0 ? seen : (before ?? seen);
  return {
    title: seen.title ?? before?.title,
    stack: both('stack', 20),
    channels: both('channels', 50).filter((name) => !gaps.some(({ kind }) => kind === MARKER_GAPS.get(name))),
    gaps,
    adapters: both('adapters', 20),
    notApplicable: declarer.notApplicable.slice(0, 8),
  };
}
