import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll } from '@jest/globals';
import { chromium } from 'playwright-core';
import which from 'which';

export const DESK = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

const AXE = readFileSync(fileURLToPath(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

function launchChromium() {
  return chromium.launch({
    executablePath: which.sync('chromium'),
    args: ['--disable-gpu', '--disable-quic'],
  });
}

/** One browser for a test file. Each page has a profile of its own, and lists its faults in `page.faults`. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser?.close());

  return async (url, options = DESK) => {
    const page = Object.assign(await (await browser.newContext(options)).newPage(), { faults: [] });
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => page.faults.push(error.message));
    page.on('dialog', (dialog) => page.faults.push(`a dialog: ${dialog.message()}`));
    page.on('console', (line) => /Content Security/.test(line.text()) && page.faults.push(line.text()));
    await page.goto(url);
    return page;
  };
}

/** What axe rates as serious or worse, and whether the page spills sideways. */
export async function flawsOf(page) {
  await page.evaluate(AXE);
  return page.evaluate(`axe.run({ resultTypes: ['violations'] }).then(({ violations }) => [
    ...violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))
      .map(({ id, nodes }) => id + ': ' + nodes[0].html.slice(0, 200) + ' ' + nodes[0].failureSummary),
    ...[...document.querySelectorAll('html, main')].filter((each) => each.scrollWidth > each.clientWidth)
      .map(({ tagName }) => tagName + ' scrolls sideways'),
  ])`);
}
