import type { DriveTarget } from '#protocol';
import type { BrowserOptions, Browsers } from './contract.js';
import { openPage, wakeTab } from './open.js';
import { findDisplay } from './targets/display.js';
import { Endpoint } from './targets/endpoint.js';
import { findBrowser } from './targets/program.js';

async function probeTargets({ browser, debugUrl }: BrowserOptions): Promise<DriveTarget[]> {
  const [program, display, hasTab] = await Promise.all([
    findBrowser(browser),
    findDisplay(),
    debugUrl && new Endpoint(debugUrl).answers(),
  ]);
  const possible = { tab: hasTab, headless: program, headed: program && display };
  return (['tab', 'headless', 'headed'] as const).filter((target) => possible[target]);
}

/** Playwright is loaded only once a page is opened. */
export function createBrowsers(options: BrowserOptions): Browsers {
  return {
    targets: () => probeTargets(options),
    open: (request) => openPage(request, options),
    wake: (url) => wakeTab(url, options),
  };
}
