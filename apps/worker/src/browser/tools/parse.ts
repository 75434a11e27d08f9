import { BROWSER_TOOLS, describeIssues, type BrowserTool, type Step } from '#protocol';
import { Fault } from '../fault.js';

const MAX_DEPTH = 24;

const SHAPES: Record<string, string> = {
  that: 'a predicate has one key of element, text, route, net, console, state, signal, settled, allOf, anyOf, not',
  target: 'a target is {ref}, {role, name?}, {text} or {testId}, with an optional nth',
};

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((each) => isTooDeep(each, depth + 1));
}

export function parseStep({
  tool,
  args,
}: Step): { tool: BrowserTool; args: Record<string, unknown> } | Fault {
  if (!Object.hasOwn(BROWSER_TOOLS, tool)) {
    return new Fault(
      'unknown_tool',
      `There is no tool ${tool}. Try ${Object.keys(BROWSER_TOOLS).join(', ')}.`,
    );
  }
  if (isTooDeep(args)) return new Fault('invalid_args', 'The arguments are nested too deeply.');
  const { data, error } = BROWSER_TOOLS[tool as BrowserTool].args.safeParse(args);
  if (!error) return { tool: tool as BrowserTool, args: data };
  // All that zod says of a union is that nothing fitted.
  const issues = error.issues.map((issue) =>
    issue.code === 'invalid_union'
      ? { ...issue, message: SHAPES[String(issue.path[0])] ?? SHAPES.target! }
      : issue,
  );
  return new Fault('invalid_args', describeIssues(issues));
}

/** The step in a few words for the HUD. What is typed stays out of it. */
export function captionOf(tool: BrowserTool, { action, target }: Record<string, unknown>): string {
  const verb = typeof action === 'string' ? action : tool.replace('browser.', '').replace('_', ' ');
  return [verb, ...Object.values(target ?? {})].join(' ');
}
