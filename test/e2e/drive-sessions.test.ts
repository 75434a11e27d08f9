import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { MusterClient } from '#client';
import { flawsOf, PHONE, useBrowser } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import { commitFiles, useForge } from '../support/forge.js';
import { storedAndReplayed } from '../support/replay.js';
import { ADD, CART, planOf, shopFiles, totalIs } from '../support/shop.js';

const forge = useForge();
const { cluster } = forge;
const open = useBrowser();

const MENDED = { 'cart.js': 'export const totalOf = (items) => items * 3;\n' };

function shopAgent(settings = '', request = {}) {
  const repo = forge.project({
    ...shopFiles(),
    'plans/cart.json': CART,
    'muster.yaml': `serve: node server.js\n${settings}`,
  });
  return forge.agent(repo, request).then((agent) => Object.assign(agent, { repo }));
}

const drive = async (agent, spec) =>
  cluster.api.drive((await cluster.api.startDrive({ session: agent.id, spec })).id, { wait: 60 });

test("a session's work is served and driven as it is now, and that shows on its timeline", async () => {
  const agent = await shopAgent();
  const plan = planOf({ tool: 'browser.navigate', args: { url: '/?token=secret#part' } }, ADD, totalIs(3));
  expect((await drive(agent, { plan })).verdict).toBe('no');
  const key = await eventually(
    async () => (await cluster.api.apps()).find(({ sessionId }) => sessionId === agent.id).key,
  );
  agent.write(MENDED);
  expect((await drive(agent, { plan, record: true })).verdict).toBe('yes');

  const { preview } = await agent.show();
  const events = (await agent.events()).filter(({ kind }) => /^(drive|browser)/.test(kind));
  expect(events.slice(-4)).toMatchObject([
    { kind: 'drive' },
    { kind: 'browser', url: `${preview.url}/` },
    { kind: 'browser-stream' },
    { kind: 'drive', verdict: 'yes' },
  ]);
  await eventually(async () =>
    expect(await cluster.api.apps()).toContainEqual(expect.objectContaining({ key, url: preview.url })),
  );
  await cluster.api.end(agent.id, 'stop');
});

test("a preview is driven with its session's access, however it is named", async () => {
  const [agent, other] = [await shopAgent(), await shopAgent()];
  const { id } = await drive(agent, {});
  const { url } = (await agent.show()).preview;
  const { api } = await cluster.addUser('member');
  const attempts = () =>
    Promise.all(
      [api.drive(id), api.startDrive({ machine: 'main', spec: { url } })].map((each) =>
        each.then(
          () => 200,
          ({ problem }) => problem.status,
        ),
      ),
    );
  expect(await attempts()).toEqual([403, 403]);
  await cluster.api.grant(agent.id, { user: 'member', level: 'view' });
  expect(await attempts()).toEqual([200, 403]);
  await cluster.api.grant(agent.id, { user: 'member', level: 'control' });
  expect(await attempts()).toEqual([200, 200]);
  expect(await drive(other, { url })).toMatchObject({
    ok: false,
    summary: expect.stringContaining('does not allow'),
  });
});

test("a project's plans gate the handoff, as its base has them, and a no goes back to the agent", async () => {
  const agent = await shopAgent('plans: [plans/cart.json]\ncheckRetries: 1\n', { handoff: 'pr' });
  commitFiles(agent.workspace, { 'plans/cart.json': planOf(totalIs(0)) });
  await cluster.muster(['finish', '-s', agent.id]);
  expect(await agent.show()).toMatchObject({ outcome: 'failed', handoff: { reason: 'check-failed' } });
  expect([agent.prompts(), agent.repo.pulls]).toEqual([
    [expect.stringMatching(/The cart adds up: no.*Total: 30/)],
    [],
  ]);

  await cluster.api.resume(agent.id);
  agent.write(MENDED);
  expect(await cluster.muster.json(['finish', '-s', agent.id])).toMatchObject({
    outcome: 'done',
    pr: { number: 1 },
  });
});

describe('a gate whose drive is cut short', () => {
  /** Its plan waits for a word that only `mend` puts on the page, and `cut` breaks in meanwhile. */
  async function gated() {
    const isOpen = {
      tool: 'browser.wait_for',
      args: { that: { text: { contains: 'Open' } }, timeoutMs: 6000 },
    };
    const repo = forge.project({
      ...shopFiles(),
      'plans/cart.json': planOf(totalIs(0), isOpen, totalIs(0)),
      'muster.yaml': 'serve: node server.js\nplans: [plans/cart.json]\n',
    });
    const agent = await forge.agent(repo, { handoff: 'pr' });
    commitFiles(agent.workspace, MENDED);
    const drives = () => cluster.api.drives({ session: agent.id });
    const finishing = agent.finish().catch(() => undefined);
    return {
      mend: () => agent.write({ 'shop.html': '<p data-testid=total>Total: 0</p>Open' }),
      async cut(nth, outage) {
        await eventually(async () => expect((await drives()).at(-nth).applied).toBeTruthy(), 60_000);
        await outage();
      },
      async ending() {
        await finishing;
        await eventually(async () => expect((await agent.show()).status).toBe('ended'), 60_000);
        return [(await agent.show()).outcome, (await drives()).map(({ verdict }) => verdict)];
      },
    };
  }
  const restartWorker = async () => (await forge.worker.kill(), forge.worker.start());

  test('by a restart of its worker, and then by a long outage of the coordinator, is driven again', async () => {
    const gate = await gated();
    await gate.cut(1, restartWorker);
    await gate.cut(2, async () => {
      await cluster.coordinator.kill();
      gate.mend();
      const journal = () => spawnSync('grep', ['-rl', 'did not take', forge.worker.home]).status;
      await eventually(() => expect(journal()).toBe(0), 60_000);
      await cluster.coordinator.start();
    });
    expect(await gate.ending()).toEqual(['done', ['yes', 'unknown', 'unknown']]);
  }, 180_000);

  test('three times in a row fails its session', async () => {
    const gate = await gated();
    for (const nth of [1, 2, 3]) await gate.cut(nth, restartWorker);
    expect(await gate.ending()).toEqual(['failed', ['unknown', 'unknown', 'unknown']]);
  }, 180_000);
});

test('the last edits of an agent that has crashed are driven, and a finished session keeps its preview', async () => {
  const [crashed, finished] = [await shopAgent(), await shopAgent()];
  await drive(crashed, {});
  crashed.write(MENDED);
  process.kill(crashed.seen('start')[0].pid, 'SIGKILL');
  await eventually(async () => expect((await crashed.show()).status).toBe('exited'));
  expect((await drive(crashed, { plan: CART })).verdict).toBe('yes');

  const { preview } = await cluster.muster.json(['finish', '-s', finished.id]);
  expect((await drive(finished, {})).applied.url).toBe(`${preview.url}/`);
});

test.each(['stop', 'finish'])(
  'a drive that an agent leaves open holds up nothing after its %s',
  async (how) => {
    const agent = await shopAgent('plans: [plans/cart.json]\n', { handoff: 'pr' });
    commitFiles(agent.workspace, MENDED);
    const credential = join(agent.seen('start')[0].env.MUSTER_PANE, 'credential.json');
    const api = new MusterClient({
      url: cluster.url,
      token: JSON.parse(readFileSync(credential, 'utf8')).token,
    });
    const { id } = await api.startDrive({ session: agent.id, spec: { mode: 'platform' } });
    const ending = cluster.muster([how, '-s', agent.id]);
    const { summary } = await cluster.api.drive(id, { wait: 12 });
    await cluster.api.stopDrive(id);
    expect([summary, (await ending).code]).toEqual(['The agent that started it has left it open.', 0]);
  },
);

test('a plan that is missing refuses the start, and too little coverage the drive', async () => {
  await expect(shopAgent('plans: [plans/none.json]\n')).rejects.toThrow(
    'plans/none.json is not a committed file',
  );
  expect(await drive(await shopAgent('minCoverage: 100\n'), { plan: CART })).toMatchObject({
    ok: false,
    summary: expect.stringContaining('asks for 100%'),
  });
});

test('the dashboard shows a drive live beside its session, stops it, and saves and runs it as a plan', async () => {
  const agent = await shopAgent();
  const { url } = await cluster.api.loginLink();
  const page = await open(url.replace('/#', `/sessions/${agent.id}#`), PHONE);
  const { id } = await cluster.api.startDrive({
    session: agent.id,
    goal: 'Look <b>around</b>',
    spec: { mode: 'platform', record: true },
  });
  await page.getByRole('tab', { name: 'Browser' }).click();
  await page.getByRole('img', { name: 'The page that is being driven' }).waitFor();
  await cluster.api.callDrive(id, totalIs(0));
  await page.getByRole('list', { name: 'Steps' }).getByText('Total: 0').first().waitFor();
  expect(await flawsOf(page)).toEqual([]);
  await page.getByRole('button', { name: 'Stop the drive' }).click();
  await page.getByLabel('The plan’s name').fill('empty-cart');
  await page.getByRole('button', { name: 'Save as a plan' }).click();
  await page.getByText('Saved.').waitFor();

  await page.goto(`${cluster.url}/drives`);
  await page.getByRole('link', { name: 'Look <b>around</b>' }).waitFor();
  await page.getByLabel('App').selectOption(`muster-${agent.id} on main`);
  await page.getByLabel('What').selectOption('empty-cart');
  expect(await flawsOf(page)).toEqual([]);
  await page.getByRole('button', { name: 'Drive', exact: true }).click();
  await page.waitForURL('**/drives/*');
  await page.locator('p', { hasText: '1 check held.' }).waitFor();
  expect(page.faults).toEqual([]);
});

test("the dashboard numbers a drive's steps as its summary does, and shows a screenshot as a picture", async () => {
  const { id } = await drive(await shopAgent(), {
    plan: planOf(ADD, { tool: 'browser.screenshot' }),
    record: true,
  });
  const page = await open((await cluster.api.loginLink()).url.replace('/#', `/drives/${id}#`), PHONE);
  await page.getByText('2. screenshot').click({ timeout: 8000 });
  await page.getByRole('img', { name: 'The page at step 2' }).waitFor();
  expect([await flawsOf(page), page.faults]).toEqual([[], []]);
});

test('all of these timelines replay to their stored meta', async () => {
  const [stored, replayed] = await storedAndReplayed(cluster);
  expect(stored).toEqual(replayed);
});
