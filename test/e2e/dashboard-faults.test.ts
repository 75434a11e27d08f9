import { expect, test } from '@jest/globals';
import { useBrowser } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import { signals } from '../support/forge.js';
import { startProxy } from '../support/proxy.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();
const open = useBrowser();

async function visit(path, { origin = cluster.url, api = cluster.api } = {}) {
  const { hash } = new URL((await api.loginLink()).url);
  return open(origin + path + hash);
}

async function visitThroughProxy(path) {
  const proxy = await startProxy(cluster.url);
  cluster.cleanUps.push(() => proxy.close());
  return { proxy, page: await visit(path, { origin: proxy.url }) };
}

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const shows = (locator, text) => eventually(async () => expect(await locator.innerText()).toContain(text));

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

test('the terminal comes back after its line has died in silence', async () => {
  const agent = await cluster.demo();
  const { proxy, page } = await visitThroughProxy(`/sessions/${agent.id}`);
  await page.locator('.terminal-frame.live').waitFor();
  proxy.blackHole();
  await agent.ask('in the dark');
  await shows(page.getByRole('region', { name: 'Timeline' }), 'You said: in the dark');
  await shows(page.locator('.xterm-rows'), 'You said: in the dark');
  expect(page.faults).toEqual([]);
});

test('keys that a stalled line holds up are dropped, and do not answer a later dialog', async () => {
  const agent = await cluster.demo();
  const { proxy, page } = await visitThroughProxy(`/sessions/${agent.id}`);
  await page.locator('.terminal-frame.live').click();
  const resume = proxy.stall();
  await page.keyboard.press('Enter');
  await agent.send('[[ask:rm -rf build]]', { wait: 30, until: 'attention' });
  await page.waitForEvent('websocket');
  resume();
  await shows(page.locator('.terminal-frame.live .xterm-rows'), 'rm -rf build');
  expect(await cluster.api.audit({ session: agent.id, action: 'keys' })).toEqual([]);
  expect((await agent.show()).status).toBe('waiting');
  await cluster.api.end(agent.id, 'stop');
});

test('markdown that would take seconds to lay out is shown plain', async () => {
  const agent = await cluster.demo();
  const page = await visit(`/sessions/${agent.id}`);
  await agent.ask(`[[say:${'|a'.repeat(1500)}\\n${'|-'.repeat(1500)}\\n${'a\\n'.repeat(3000)}]]`);
  await agent.ask('[[say:**Still** here]]');
  await page.locator('.reply strong').waitFor();
  expect(await page.locator('table').count()).toBe(0);
});

test('a key or a remedy that has just moved under the pointer takes no tap', async () => {
  const agents = [await cluster.demo(), await cluster.demo()];
  for (const agent of agents) {
    await agent.send('[[picker]]');
    await agent.reaches('unknown');
  }
  const page = await visit('/');
  await button(page, 'Esc').nth(1).click({ trial: true });
  const onceMoved = page.evaluate(`new Promise((resolve) => new MutationObserver(() => {
    const cards = document.querySelectorAll('main li.card');
    if (cards.length === 1) resolve(cards[0].querySelector('.keys button').matches(':disabled, [aria-disabled=true]'));
  }).observe(document.body, { childList: true, subtree: true }))`);
  await button(page, 'Esc').first().click();
  expect(await onceMoved).toBe(true);
  await button(page, 'Esc').click();
  await page.getByText('Nothing needs you').waitFor();
});

test('a choice waits when the card above it changes, though its rank is the same', async () => {
  const [upper, lower] = [await cluster.demo(), await cluster.demo()];
  await upper.ask(signals(['await-choices', { title: 'Which?', options: ['Ham', 'Egg'] }]));
  await lower.send('[[ask:make deploy]]', { wait: 30, until: 'attention' });
  const page = await visit('/');
  await button(page, 'Yes').click({ trial: true });
  await page.route('**/answer', (route) => route.abort());
  const onceMoved = page.evaluate(`new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector('[role=alert]'))
      requestAnimationFrame(() => setTimeout(() => resolve(document.querySelector('li.card + li .options button').disabled), 50));
  }).observe(document.body, { childList: true, subtree: true }))`);
  await button(page, 'Ham').click();
  expect(await onceMoved).toBe(true);
  for (const { id } of [upper, lower]) await cluster.api.end(id, 'stop');
});

test('a session that a fresh snapshot leaves out is shown as ended', async () => {
  const agent = await cluster.demo();
  const page = await visit('/');
  await page.getByRole('heading', { name: 'Needs you', exact: true }).waitFor();
  let server;
  await page.routeWebSocket('**/v1/stream', (socket) => {
    server = socket.connectToServer();
    // As when Redis is away: the notices of changes are missed, and a snapshot follows.
    server.onMessage((text) => JSON.parse(text).event !== 'session' && socket.send(text));
  });
  await page.goto(`${cluster.url}/sessions/${agent.id}`);
  await page.locator('.terminal-frame.live').waitFor();
  await cluster.api.end(agent.id, 'stop');
  server.send(JSON.stringify({ event: 'list' }));
  await shows(page.locator('.session-head'), 'stopped');
  expect(page.faults).toEqual([]);
});

test('the queue starts with the next turn, however many follow it', async () => {
  const agent = await cluster.demo();
  await agent.send('[[work:600000]]', { wait: 30, until: 'delivered' });
  await agent.send('The next one');
  for (let count = 0; count < 15; count++) await cluster.api.cancel((await agent.send('Never mind')).id);
  const page = await visit(`/sessions/${agent.id}`);
  const queue = page.getByRole('list', { name: 'Queued turns' });
  await shows(queue, 'The next one');
  for (let count = 0; count < 110; count++) await agent.send('A later one');
  await shows(queue, 'and 11 more');
  expect(await queue.getByRole('listitem').first().innerText()).toContain('The next one');
  await cluster.api.end(agent.id, 'stop');
});

test('a draft too large to be stored leaves the page working', async () => {
  const agent = await cluster.demo();
  const page = await visit(`/sessions/${agent.id}`);
  await page.getByLabel('Prompt').waitFor();
  await page.evaluate(`sessionStorage.setItem('other drafts', 'x'.repeat(5 * 1024 * 1024 - 1000))`);
  await page.getByLabel('Prompt').fill('y'.repeat(2000));
  await button(page, 'Send').click();
  await eventually(() => expect(agent.prompts()).toEqual(['y'.repeat(2000)]));
});

test('a draft is not left for whoever logs in next', async () => {
  const agent = await cluster.demo();
  const page = await visit(`/sessions/${agent.id}`, { api: (await cluster.addUser('ada', 'admin')).api });
  await page.getByLabel('Prompt').fill('For my eyes');
  await cluster.api.revokeToken({ user: 'ada', name: 'first' });
  await page.getByLabel('Token').fill(cluster.token);
  await button(page, 'Log in').click();
  expect(await page.getByLabel('Prompt').inputValue()).toBe('');
});

test('the keyboard gets past the terminal', async () => {
  const agent = await cluster.demo();
  const page = await visit(`/sessions/${agent.id}`);
  await page.locator('.terminal-frame.live').click();
  await button(page, 'Enter').waitFor();
  await page.keyboard.press('Shift+Escape');
  await page.keyboard.press('Tab');
  expect(await page.evaluate('!!document.activeElement.closest(".keys")')).toBe(true);
});

test('a start whose answer is lost is not doubled by pressing Start again', async () => {
  const before = (await cluster.api.sessions()).length;
  const page = await visit('/start');
  await page.route('**/v1/sessions', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.getByLabel('Prompt').fill('Only once');
  await page.getByLabel('Tool').selectOption('demo');
  await button(page, 'Start').click();
  await page.getByRole('alert').waitFor();
  await button(page, 'Start').click();
  await page.waitForURL('**/sessions/s-*');
  expect(await cluster.api.sessions()).toHaveLength(before + 1);
});

test('a page that is opened while the coordinator is failing asks for no token, and comes back by itself', async () => {
  const page = await visit('/');
  await page.getByRole('navigation').waitFor();
  await page.route('**/v1/**', (route) => route.abort());
  await page.reload();
  await shows(page.getByRole('alert'), 'did not answer');
  expect(await page.getByLabel('Token').count()).toBe(0);
  await page.unrouteAll();
  await page.getByRole('navigation').waitFor();
});
