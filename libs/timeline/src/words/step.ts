import type { Step } from '#protocol';

function flatten(value: unknown, depth: number = 0): string[] {
  if (typeof value !== 'object' || value === null || depth > 10) return [JSON.stringify(value)];
  return Object.entries(value).flatMap(([name, inner]) => [
    ...(Array.isArray(value) || /^(that|target|role|name)$/.test(name) ? [] : [name]),
    ...flatten(inner, depth + 1),
  ]);
}

/** What is typed into a field is left out, since it may be a password. */
export function describeStep({ tool, args, replay }: Step & { replay?: Step['args'] }): string {
  const { action, value: _, plan, ...rest } = replay ?? args;
  const verb = typeof action === 'string' ? action : tool.replace('browser.', '');
  return [verb, ...flatten(plan ? (plan as { name?: unknown }).name : rest)].join(' ');
}
