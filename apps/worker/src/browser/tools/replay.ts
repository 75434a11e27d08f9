import type { ElementTarget } from '#protocol';
import type { Found } from '../elements.js';
import type { StepContext } from './context.js';

const MAX_NAME = 200;

/** The ways to name it, the most lasting first. */
function namesFor({ testId, role, name, text }: Found): ElementTarget[] {
  return [
    ...(testId ? [{ testId }] : []),
    ...(role && name ? [{ role, name: name.slice(0, MAX_NAME) }] : []),
    ...(text ? [{ text: text.slice(0, MAX_NAME) }] : []),
    ...(role ? [{ role }] : []),
  ];
}

/** A target that finds the same element on a fresh page, tried against this one. */
async function stableTarget(context: StepContext, ref: string): Promise<ElementTarget | undefined> {
  const { elements, sightings, secrets, dom } = context;
  const before = elements.remembered(ref);
  if (!before) return undefined;
  const [now] = await elements.describeAll(await elements.matching({ ref }));
  const isPublic = (target: object): boolean =>
    secrets.blank(JSON.stringify(target)) === JSON.stringify(target);
  const names = namesFor(now ?? before).filter(isPublic);
  if (!now) return names[0];

  let counted: ElementTarget | undefined;
  for (const target of names) {
    const matches = await elements.matching(target);
    const nth = matches.findIndex(({ key }) => key === now.node.key);
    if (nth === 0 && matches.length === 1) return target;
    if (nth >= 0) counted ??= { ...target, nth };
  }
  // A step that rests on an element's position breaks when the page is rearranged.
  const { url } = await dom.top();
  if (!now.testId) sightings.gap(url, 'missing-testid', elements.label(now));
  if (!counted && !now.role) sightings.gap(url, 'undeclared-control', elements.label(now));
  return counted;
}

/** The arguments with a stable target for each ref, if they have any. What is typed is left out. */
export async function replayOf(
  context: StepContext,
  args: object,
): Promise<Record<string, unknown> | undefined> {
  let hasRef = false;
  const rewrite = async (value: unknown, key = ''): Promise<unknown> => {
    if (typeof value !== 'object' || value === null || key === 'state') return value;
    if (Array.isArray(value)) return Promise.all(value.map((each) => rewrite(each)));
    if ('ref' in value) {
      const stable = await stableTarget(context, String(value.ref)).catch(() => undefined);
      hasRef ||= stable !== undefined;
      return stable ?? value;
    }
    const entries = Object.entries(value).map(
      async ([name, each]) => [name, await rewrite(each, name)] as const,
    );
    return Object.fromEntries(await Promise.all(entries));
  };
  const { value: _, ...replay } = (await rewrite(args)) as Record<string, unknown>;
  return hasRef ? replay : undefined;
}
