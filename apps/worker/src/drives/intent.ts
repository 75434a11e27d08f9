import { GAP_FIXES, type Gap } from '#protocol';
import { judge, type Ending, type Tally } from '#timeline';

export interface Intent {
  gaps: Gap[];
  closedGaps: string[];
}

/** The gap of a drive that did all its steps and proved nothing. It names no goal, since more people see an app than a drive. */
export function intentOf(tally: Tally, ending: Ending, isAimless: boolean): Intent | undefined {
  if (judge(tally, ending).verdict === 'yes')
    return { gaps: [], closedGaps: ['intent-undischarged', 'no-flow-intent'] };
  const lacksOnlyACheck = judge({ ...tally, held: 1 }, ending).verdict === 'yes';
  if (!lacksOnlyACheck) return undefined;
  const [kind, missing] = isAimless
    ? (['no-flow-intent', 'a goal for the steps'] as const)
    : (['intent-undischarged', 'a check of the goal'] as const);
  return {
    gaps: [{ kind, missing, fix: GAP_FIXES[kind], seenAt: new Date().toISOString() }],
    closedGaps: [],
  };
}
