import { beforeAll, expect, test } from '@jest/globals';
import { DESK, flawsOf, PHONE, useBrowser } from '../support/browser.js';
import { busyFleet } from '../support/busy-fleet.js';
import { useForge } from '../support/forge.js';

const forge = useForge();
const open = useBrowser();

/** Each page, with some text that shows once it has loaded. */
const PAGES = {
  '/': '30 days',
  '/sessions': 'flaky-test',
  '/start': 'The least loaded',
  '/machines': 'online',
  '/usage': 'Where it went',
  '/audit': 'Run the suite',
  '/team': 'Never',
  '/settings': 'This browser',
  '/sessions/flaky-test': 'Then update the changelog',
};
const PANELS = {
  Terminal: 'enter to confirm',
  Changes: 'await flush();',
  Docs: 'Reproduce it',
  Details: 'Tokens in',
};

beforeAll(() => busyFleet(forge));

test.each([
  ['a light desk', DESK],
  ['a dark phone', { ...PHONE, colorScheme: 'dark' }],
])('on %s, no page has a serious axe finding, an error, or a sideways scroll', async (_, options) => {
  const { url, api } = forge.cluster;
  const page = await open(url, options);
  const flaws = [];
  const check = async (name, scope, text) => {
    await page.locator(scope).filter({ hasText: text }).waitFor();
    flaws.push(...(await flawsOf(page)).map((flaw) => `${name}: ${flaw}`));
  };

  await check('login', 'main', 'Log in');
  await page.goto((await api.loginLink()).url);
  await page.getByRole('navigation').waitFor();
  for (const [path, text] of Object.entries(PAGES)) {
    await page.goto(url + path);
    await check(path, 'main', text);
  }
  for (const [name, text] of Object.entries(PANELS)) {
    await page.getByRole('tab', { name }).click();
    await check(name, '[role=tabpanel]', text);
  }
  expect([flaws, page.faults]).toEqual([[], []]);
});
