import type { GapKind, Predicate, PredicateLeaves } from '#protocol';

export interface Finding {
  /** Null where it cannot be told. Then neither it nor its opposite holds. */
  holds: boolean | null;
  seen: string;
  /** The absences that weaken the check, should it fail. */
  gaps?: { kind: GapKind; missing: string }[];
}

export type Leaf = { [Kind in keyof PredicateLeaves]: [Kind, PredicateLeaves[Kind]] }[keyof PredicateLeaves];

/** Combines what `look` finds for each leaf. */
export async function evaluate(that: Predicate, look: (leaf: Leaf) => Promise<Finding>): Promise<Finding> {
  if ('not' in that) {
    const inner = await evaluate(that.not, look);
    return { ...inner, holds: inner.holds === null ? null : !inner.holds };
  }
  if (!('allOf' in that) && !('anyOf' in that)) return look(Object.entries(that)[0] as Leaf);

  const [parts, decisive] = 'allOf' in that ? [that.allOf, false] : [that.anyOf, true];
  const findings = await Promise.all(parts.map((part) => evaluate(part, look)));
  const some = (value: boolean | null): boolean => findings.some(({ holds }) => holds === value);
  const holds = some(decisive) ? decisive : some(null) ? null : !decisive;
  const reasons = findings.filter((finding) => finding.holds === holds);
  return {
    holds,
    seen: [...new Set(reasons.map(({ seen }) => seen))].join('; '),
    gaps: reasons.flatMap(({ gaps }) => gaps ?? []),
  };
}
