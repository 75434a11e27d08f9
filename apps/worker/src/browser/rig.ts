import { watchConsole, type ConsoleLine } from './console.js';
import type { PageRequest } from './contract.js';
import { Dom } from './dom.js';
import { Elements } from './elements.js';
import { Gate } from './guards/gate.js';
import { isAllowed } from './guards/origins.js';
import { Secrets, SHORT_SECRET } from './guards/secrets.js';
import { Incidents } from './incidents.js';
import { Log } from './log.js';
import { Navigation } from './navigation.js';
import { Overlay } from './overlay.js';
import { Sdk } from './sdk.js';
import { Sightings } from './sightings.js';
import type { Connection } from './targets/connection.js';
import type { Rig } from './tools/context.js';
import { Traffic } from './traffic.js';

const JPEG_QUALITY = 50;

/** Sets the guards, scripts and logs up on a tab. All of it ends with the connection. */
export async function rigUp(connection: Connection, request: PageRequest): Promise<Rig> {
  const { cdp, page, tabId } = connection;
  const { origins } = request;
  const secrets = new Secrets();
  const dom = new Dom(cdp, origins);
  const sightings = new Sightings(secrets);
  const incidents = new Incidents(request, secrets);
  const navigation = new Navigation(connection, origins);
  const overlay = new Overlay(dom, request.goal, request.hud);
  const traffic = new Traffic(cdp, secrets);
  const sdk = new Sdk(cdp, secrets, sightings);
  const lines = new Log<ConsoleLine>();
  const gate = new Gate(connection, origins, (passage) => {
    incidents.onPassage(passage);
    if (passage.where === 'popup') navigation.onPopup();
  });

  const contexts = new Map<number | undefined, string>();
  cdp.on('Runtime.executionContextCreated', ({ context }) => contexts.set(context.id, context.origin));
  const onUrl = (url: string): void => {
    if (isAllowed(url, origins)) request.onUrl(secrets.excerpt(url, 2000));
  };
  cdp.on('Page.navigatedWithinDocument', ({ frameId, url }) => frameId === tabId && onUrl(url));
  cdp.on('Page.frameNavigated', ({ frame }) => {
    if (frame.id !== tabId) return;
    overlay.onNewDocument();
    onUrl(frame.url + (frame.urlFragment ?? ''));
  });

  incidents.watch(page, connection.target !== 'tab');
  await gate.start();
  await traffic.start((url) => isAllowed(url, origins) || url.startsWith('about:'));
  await watchConsole(cdp, lines, (contextId) => origins.includes(contexts.get(contextId) ?? ''));
  await dom.start((message) => {
    if (message.kind === 'stop') request.onStop();
    else if (message.kind === 'ready') void overlay.draw();
    // Each key gives a value, and the first few of those are everybody's letters.
    else if (message.value.length >= SHORT_SECRET) secrets.addPassword(message.value);
  });
  await sdk.start(origins, (contextId) => contexts.get(contextId) ?? '');

  async function survey(): Promise<void> {
    const pages = dom.across(async (frame) => {
      const { title, hasSource, passwords } = await dom.call(frame, 'survey');
      for (const password of passwords) secrets.addPassword(password);
      if (frame.parent) return [];
      sightings.entitle(frame.url, title);
      if (hasSource) sightings.see(frame.url, 'source');
      await Promise.all([sdk.greetAgain(), traffic.learnCookies()]);
      return [];
    });
    await pages.catch(() => undefined);
  }

  async function picture(): Promise<string | null> {
    if (!request.record) return null;
    await dom.top();
    return (await cdp.send('Page.captureScreenshot', { format: 'jpeg', quality: JPEG_QUALITY })).data;
  }

  async function leave(): Promise<void> {
    const inspectors = dom.across(async (frame) => [await dom.call(frame, 'leave')]);
    await Promise.allSettled([gate.closePopups(), sdk.leave(), inspectors]);
  }

  const elements = new Elements(dom, secrets);
  const parts = { dom, elements, navigation, traffic, lines, sdk, overlay, incidents, sightings, secrets };
  return { ...parts, request, page, picture, survey, leave };
}
