import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import which from 'which';
import { seedEvents, seedSessions } from '../test/support/seed.js';
import { measure, percentile, printRows } from './measure.js';

/** In the page: the time from a key going down to the terminal's rows changing. */
const ECHO = `new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
  const rows = document.querySelector('.xterm-rows');
  const before = rows.textContent;
  const observer = new MutationObserver(() => {
    if (rows.textContent === before) return;
    observer.disconnect();
    resolve({ ms: performance.now() - timeStamp });
  });
  observer.observe(rows, { childList: true, subtree: true, characterData: true });
}, { once: true, capture: true }))`;

const PAGES = {
  '/': 'Nothing needs you',
  '/sessions': 'seed-1',
  '/start': 'The least loaded',
  '/drives': 'No drives yet',
  '/machines': 'Drain',
  '/usage': 'No usage',
  '/audit': 'login',
  '/team': 'Never',
};

async function echoes(page, samples) {
  let presses = 0;
  const run = async () => {
    await page.evaluate(`void (window.echo = ${ECHO})`);
    await page.keyboard.press(presses++ % 2 === 0 ? 'a' : 'Backspace');
    return page.evaluate('window.echo');
  };
  // A quick typist's pace.
  return (
    await measure(samples / 2, { echo: { run, after: () => page.waitForTimeout(40 + 60 * Math.random()) } })
  ).echo;
}

export default async function bench(cluster, samples) {
  const browser = await chromium.launch({ executablePath: which.sync('chromium'), args: ['--disable-gpu'] });
  cluster.cleanUps.push(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const agent = await cluster.demo();
  await page.goto((await cluster.api.loginLink()).url.replace('/#', `/sessions/${agent.id}#`));
  await page.locator('.terminal-frame.live').click();
  const rows = [['A key to its echo', await echoes(page, samples)]];

  mkdirSync(join(cluster.worker.home, 'tools'));
  writeFileSync(
    join(cluster.worker.home, 'tools', 'flood.yaml'),
    'extends: demo\ncommand: "yes"\nchannel: null\n',
  );
  const flood = await cluster.api.start({ tool: 'flood', machine: 'main' });
  rows.push(['The same, while another pane runs `yes`', await echoes(page, samples)]);
  await cluster.api.end(flood.id, 'stop');

  await seedSessions(cluster, agent.id, 2000, { machineId: null });
  await seedEvents(cluster, agent.id, 50_000);
  const protocol = await page.context().newCDPSession(page);
  for (const [path, text] of Object.entries({ ...PAGES, [`/sessions/${agent.id}`]: 'Reply 50000' })) {
    const run = async () => {
      await page.goto(cluster.url + path, { waitUntil: 'commit' });
      return {
        ms: await (
          await page.waitForFunction(
            (words) => document.querySelector('main')?.textContent.includes(words) && performance.now(),
            text,
          )
        ).jsonValue(),
      };
    };
    const { load } = await measure(5, {
      load: { run, after: () => protocol.send('Network.clearBrowserCache') },
    });
    rows.push([`\`${path.replace(agent.id, 'ID')}\`, uncached, with 2,000 sessions`, load]);
  }
  printRows(
    ['Dashboard', 'n', 'median ms', 'p95'],
    rows.map(([label, times]) => [label, times.length, percentile(times, 0.5), percentile(times, 0.95)]),
  );
  await page.goto(cluster.url);
  const bytes = await page.evaluate(
    `performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).reduce((sum, each) => sum + each.encodedBodySize, 0)`,
  );
  console.log(`\nThe first page's scripts are ${Math.round(bytes / 1024)} KB gzipped.`);
}
