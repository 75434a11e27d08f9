import type { Browser, CDPSession, Page } from 'playwright-core';
import type { DriveTarget } from '#protocol';

/** One tab, and the browser that it is in. */
export interface Connection {
  target: DriveTarget;
  page: Page;
  tabId: string;
  cdp: CDPSession;
  root: CDPSession;
  /** Ends a launched browser, and only lets go of a person's. */
  release(): Promise<void>;
}

export async function connectionTo(browser: Browser, page: Page, target: DriveTarget): Promise<Connection> {
  const cdp = await page.context().newCDPSession(page);
  const root = await browser.newBrowserCDPSession();
  await cdp.send('Page.enable');
  const { targetInfo } = await cdp.send('Target.getTargetInfo');
  return { target, page, tabId: targetInfo.targetId, cdp, root, release: () => browser.close() };
}
