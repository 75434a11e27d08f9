import type { BrowserArgs } from '#protocol';
import { saysLike } from '../console.js';
import type { PageNode } from '../dom.js';
import { Fault } from '../fault.js';
import type { Log } from '../log.js';
import { isLike } from '../traffic.js';
import { awaitElement } from './act.js';
import type { StepContext } from './context.js';
import { pageText } from './predicates.js';

const MAX_LISTED = 200;
const LOG_ENTRIES = 50;

async function listed(context: StepContext, nodes: PageNode[], isWholePage: boolean): Promise<object> {
  const { elements, sightings, dom } = context;
  const { url } = await dom.top();
  const found = await elements.describeAll(nodes.slice(0, MAX_LISTED));
  const controls = found.filter(({ isControl }) => isControl);
  if (controls.some(({ testId }) => testId)) sightings.see(url, 'testid');
  if (isWholePage && controls.length > 0 && nodes.length <= MAX_LISTED) {
    if (controls.every(({ testId }) => testId)) sightings.close(url, 'missing-testid');
    if (controls.every(({ role }) => role)) sightings.close(url, 'undeclared-control');
    if (found.every(({ source }) => source)) sightings.close(url, 'no-source-mapping');
  }
  const omitted = Math.max(nodes.length - MAX_LISTED, 0) || undefined;
  return { omitted, elements: found.map((each) => elements.summary(each)) };
}

export async function whereabouts({ dom, secrets }: StepContext): Promise<object> {
  const top = await dom.top();
  return { url: top.url, title: secrets.excerpt((await dom.call(top, 'survey')).title, 200) };
}

export async function snapshot(context: StepContext): Promise<object> {
  const { dom } = context;
  const nodes = await dom.across((frame) => dom.nodes(frame, 'landmarks'));
  return {
    ...(await whereabouts(context)),
    text: await pageText(context),
    ...(await listed(context, nodes, true)),
  };
}

export async function query(context: StepContext, { target }: BrowserArgs<'browser.query'>): Promise<object> {
  const nodes = await context.elements.matching(target);
  return { count: nodes.length, ...(await listed(context, nodes, false)) };
}

export async function inspect(
  context: StepContext,
  { target }: BrowserArgs<'browser.inspect'>,
): Promise<object> {
  const { dom, elements, secrets } = context;
  const found = await awaitElement(context, target);
  const { attributes, box } = await dom.call(found.node.frame, 'details', found.node);
  const { tag, text } = found;
  return { ...elements.summary(found), tag, text, box, attributes: secrets.blankFields(attributes) };
}

function tail<Entry>(
  log: Log<Entry>,
  test: (entry: Entry) => boolean,
  limit = LOG_ENTRIES,
): [Entry[], object] {
  const like = log.entries.filter(test);
  return [like.slice(-limit), { omitted: Math.max(like.length - limit, 0) + log.dropped || undefined }];
}

export function network({ traffic, secrets }: StepContext, args: BrowserArgs<'browser.network'>): object {
  const [entries, rest] = tail(traffic.log, (exchange) => isLike(exchange, args), args.limit);
  return { ...rest, requests: entries.map((each) => ({ ...each, url: secrets.excerpt(each.url, 400) })) };
}

export function consoleLines({ lines, secrets }: StepContext, args: BrowserArgs<'browser.console'>): object {
  const [entries, rest] = tail(lines, (line) => saysLike(line, args), args.limit);
  return { ...rest, lines: entries.map((each) => ({ ...each, text: secrets.excerpt(each.text, 1000) })) };
}

export async function state(
  context: StepContext,
  { store, path }: BrowserArgs<'browser.state'>,
): Promise<object> {
  const { sdk, dom, secrets } = context;
  await dom.top();
  const names = await sdk.stores();
  if (store !== undefined && !names.includes(store)) {
    throw new Fault(
      'not_found',
      `The app has registered no store ${store}. It has: ${names.join(', ') || 'none'}.`,
    );
  }
  const reads = (store === undefined ? names : [store]).map(
    async (name) => [name, await sdk.read(name, path)] as const,
  );
  const signals = secrets.blankFields(sdk.signals.entries.slice(-20));
  return { signals, stores: Object.fromEntries(await Promise.all(reads)) };
}
