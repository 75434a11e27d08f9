import { expect, test } from '@jest/globals';
import { useBrowser } from '../support/browser.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();
const open = useBrowser();

async function visit(path, { origin = cluster.url, api = cluster.api } = {}) {
  const { hash } = new URL((await api.loginLink()).url);
  return open(origin + path + hash);
}

const button = (scope, name) => scope.getByRole('button', { name, exact: true });

test('a key does not answer a dialog that the page has not shown', async () => {
  const agent = await cluster.demo();
  const page = await visit(`/sessions/${agent.id}`);
  await page.route('**/keys', async (route) => {
    await agent.send('[[ask:rm -rf build]]', { wait: 30, until: 'attention' });
    await route.continue();
  });
  const answered = page.waitForResponse('**/keys');
  await button(page, 'Enter').click();
  expect((await (await answered).json()).code).toBe('E_CHOICE_STALE');
  expect((await agent.show()).status).toBe('waiting');
  await cluster.api.end(agent.id, 'stop');
});
