import { isLoopback } from '#protocol';
import type { PageRequest } from '../contract.js';
import { isAllowed } from '../guards/origins.js';

/** Whether a tab at this address may be driven. localhost and 127.0.0.1 on one port are one app. */
export function showsApp(address: string, request: Pick<PageRequest, 'url' | 'origins'>): boolean {
  if (!isAllowed(address, request.origins)) return false;
  const [tab, app] = [new URL(address), new URL(request.url)];
  if (tab.origin === app.origin) return true;
  return tab.port === app.port && isLoopback(tab.hostname) && isLoopback(app.hostname);
}

/** `tabs` come most recent first, and the sort is stable. */
export function chooseTab<Tab extends { url: string; isVisible: boolean }>(
  tabs: Tab[],
  goal: string,
): Tab | undefined {
  const words = new Set(goal.toLowerCase().match(/(\[[\da-f:]+\]|[\w-]+(\.[\w-]+)*)(:\d+)?/g));
  const rank = ({ url, isVisible }: Tab): number => {
    const { host, hostname } = new URL(url);
    return (words.has(host) || words.has(hostname) ? 2 : 0) + (isVisible ? 1 : 0);
  };
  return tabs.toSorted((a, b) => rank(b) - rank(a))[0];
}
