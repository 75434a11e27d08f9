import type { BrowserArgs, BrowserTool } from '#protocol';
import { Fault } from '../fault.js';
import { act } from './act.js';
import { ASSERT_MS, check, WAIT_MS } from './check.js';
import type { StepContext } from './context.js';
import { consoleLines, inspect, network, query, snapshot, state, whereabouts } from './read.js';

/** A dev server compiles on the first request, so a load has this many times the usual patience. */
const LOAD_PATIENCE = 2;
const KEY_MS = 50;

async function load(context: StepContext, go: (ms: number) => Promise<number | undefined>): Promise<object> {
  const status = await context.incidents.during(context.isConfirmed, async () => {
    const answer = await go(context.patienceMs * LOAD_PATIENCE);
    await context.navigation.settle(context.signal);
    return answer;
  });
  return { ...(await whereabouts(context)), status };
}

export const TOOLS: {
  [Tool in BrowserTool]: (context: StepContext, args: BrowserArgs<Tool>) => object | Promise<object>;
} = {
  'browser.navigate': (context, { url }) => load(context, (ms) => context.navigation.open(url, ms)),
  'browser.refresh': (context) => load(context, (ms) => context.navigation.reload(ms)),
  'browser.snapshot': snapshot,
  'browser.query': query,
  'browser.inspect': inspect,
  'browser.act': act,
  'browser.wait_for': (context, { that, timeoutMs = WAIT_MS }) => check(context, that, timeoutMs, 'timeout'),
  'browser.assert': (context, { that, timeoutMs = ASSERT_MS }) =>
    check(context, that, timeoutMs, 'check_failed'),
  'browser.network': network,
  'browser.console': consoleLines,
  'browser.state': state,
  async 'browser.screenshot'(context) {
    const jpeg = await context.picture();
    if (jpeg === null)
      throw new Fault('record_off', 'No picture leaves the machine unless the drive has record on.');
    return { jpeg };
  },
  async 'browser.hud'({ overlay }, args) {
    await overlay.set(args.state);
    return args;
  },
};

/** How long the step may rightly take, on top of the page's time to answer. */
export function waitOf(tool: BrowserTool, args: Record<string, unknown>, patienceMs: number): number {
  if (tool === 'browser.navigate' || tool === 'browser.refresh') return patienceMs * LOAD_PATIENCE;
  if (tool === 'browser.assert') return Number(args.timeoutMs ?? ASSERT_MS);
  if (tool === 'browser.wait_for') return Number(args.timeoutMs ?? WAIT_MS);
  return args.action === 'type' ? String(args.value).length * KEY_MS : 0;
}
