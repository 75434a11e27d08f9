import { Refusal, type Ignored } from '#protocol';
import type { BrowserOptions, DrivenPage, PageRequest } from './contract.js';
import { DrivenTab } from './driven-page.js';
import { Fault, firstLine } from './fault.js';
import { blocked, isAllowed } from './guards/origins.js';
import { rigUp } from './rig.js';
import type { Connection } from './targets/connection.js';
import { Endpoint } from './targets/endpoint.js';
import { launch } from './targets/launch.js';
import { chooseTab, showsApp } from './targets/tab-choice.js';
import { LATE, within } from './timing.js';

const STEP_TIMEOUT_MS = 15_000;
const TAB_LOAD_MS = 20_000;
const LOAD_MS = 30_000;

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof Fault && error.code === 'url_blocked') {
    return new Refusal('E_FORBIDDEN', error.message, 'Restart the worker with that as an --allow-origin.');
  }
  return new Refusal(
    'E_UNAVAILABLE',
    firstLine(error),
    'See that the app is running and that its page loads.',
  );
}

async function takeOver(
  connection: Connection,
  request: PageRequest,
  { stepTimeoutMs = STEP_TIMEOUT_MS }: BrowserOptions,
  ignored: Ignored[] = [],
): Promise<DrivenPage> {
  const { target, page, tabId } = connection;
  const loadMs = target === 'tab' ? TAB_LOAD_MS : LOAD_MS;
  const prepare = async (): Promise<DrivenPage> => {
    const rig = await rigUp(connection, request);
    const stays = !request.navigates && isAllowed(page.url(), request.origins);
    if (!stays) {
      await rig.incidents.during(false, async () => {
        await rig.navigation.open(request.url, loadMs);
        await rig.navigation.settle(new AbortController().signal);
      });
    }
    await Promise.all([rig.overlay.draw(), rig.survey()]);
    const url = rig.secrets.excerpt(page.url(), 2000);
    if (stays) request.onUrl(url);
    const applied = { target, url, hud: request.hud, ...(target === 'tab' && { sessionId: tabId }) };
    return new DrivenTab(connection, rig, stepTimeoutMs, applied, ignored);
  };
  try {
    const driven = await within(loadMs + STEP_TIMEOUT_MS, prepare());
    if (driven === LATE) throw new Fault('timeout', 'The page does not answer.');
    return driven;
  } catch (error) {
    await connection.release().catch(() => undefined);
    throw error;
  }
}

async function endpointOf({ debugUrl }: BrowserOptions): Promise<Endpoint> {
  const endpoint = new Endpoint(debugUrl ?? '');
  if (debugUrl && (await endpoint.answers())) return endpoint;
  throw new Refusal(
    'E_UNAVAILABLE',
    debugUrl
      ? "No browser answers at the worker's debugging endpoint."
      : 'The worker has no debugging endpoint.',
    'Start the browser with --remote-debugging-port, and give the worker that address as --debug-url.',
  );
}

/** It starts blank, so that the gate stands before the first request. */
async function openNewTab(
  endpoint: Endpoint,
  request: PageRequest,
  options: BrowserOptions,
): Promise<DrivenPage> {
  const tab = await endpoint.openBlank();
  try {
    return await takeOver(await endpoint.attach(tab), request, options);
  } catch (error) {
    await endpoint.close(tab).catch(() => undefined);
    throw error;
  }
}

async function openTab(request: PageRequest, options: BrowserOptions): Promise<DrivenPage> {
  const endpoint = await endpointOf(options);
  const own = (await endpoint.tabs()).filter(({ url }) => showsApp(url, request));
  const seen = own.map(async (tab) => ({ ...tab, isVisible: await endpoint.isVisible(tab) }));
  const tab = chooseTab(await Promise.all(seen), request.goal);
  return tab
    ? takeOver(await endpoint.attach(tab), request, options)
    : openNewTab(endpoint, request, options);
}

export async function openPage(request: PageRequest, options: BrowserOptions): Promise<DrivenPage> {
  try {
    if (!isAllowed(request.url, request.origins)) throw blocked(request.url, request.origins);
    if (request.target === 'tab') return await openTab(request, options);
    const { connection, ignored } = await launch(options.browser, request.target === 'headed');
    return await takeOver(connection, request, options, ignored);
  } catch (error) {
    throw refusalOf(error);
  }
}

/** While it loads, the tab may not leave the address's own origin. */
export async function wakeTab(url: string, options: BrowserOptions): Promise<void> {
  try {
    const origins = [URL.parse(url)?.origin ?? ''];
    if (!isAllowed(url, origins)) throw blocked(url, ['only http and https addresses']);
    const endpoint = await endpointOf(options);
    if ((await endpoint.tabs()).some((tab) => isAllowed(tab.url, origins))) return;
    const unwatched = { goal: '', record: false, dangerWords: [], onUrl() {}, onStop() {} };
    const request: PageRequest = {
      ...unwatched,
      target: 'tab',
      url,
      navigates: true,
      origins,
      hud: 'removed',
    };
    await (await openNewTab(endpoint, request, options)).close();
  } catch (error) {
    throw refusalOf(error);
  }
}
