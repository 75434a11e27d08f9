import type { Predicate, StepFault } from '#protocol';
import { Fault } from '../fault.js';
import { poll } from '../timing.js';
import type { StepContext } from './context.js';
import { evaluate, type Finding } from './logic.js';
import { lookAt } from './predicates.js';

export const ASSERT_MS = 2000;
export const WAIT_MS = 10_000;

/** Looks until the predicate holds. Only a check's failure records gaps, since only checks make a verdict. */
export async function check(
  context: StepContext,
  that: Predicate,
  ms: number,
  code: Extract<StepFault, 'check_failed' | 'timeout'>,
): Promise<object> {
  const { dom, secrets, sightings, signal } = context;
  const look = async (): Promise<Finding> => {
    // What was seen is cut short as it is quoted, so the secrets in it have to be known by then.
    await context.survey();
    return evaluate(that, (leaf) => lookAt(context, leaf));
  };
  const { holds, seen, gaps = [] } = await poll({ ms, signal }, look, (finding) => finding.holds === true);
  if (holds) return { seen };
  const top = code === 'check_failed' ? await dom.top().catch(() => undefined) : undefined;
  if (top) for (const { kind, missing } of gaps) sightings.gap(top.url, kind, missing);
  throw new Fault(code, `Expected ${secrets.excerpt(JSON.stringify(that), 800)}, but saw ${seen}`);
}
