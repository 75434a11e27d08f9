import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { MusterClient } from '#client';
import { eventually } from '../support/eventually.js';
import { commitFiles, READY, useForge } from '../support/forge.js';
import { filledIn, opsFile, queriesOf, readBoard, startPrometheus } from '../support/prometheus.js';

const TOKEN = 'a-token-that-only-reads-metrics';

const forge = useForge({ env: { MUSTER_METRICS_TOKEN: TOKEN } });
const { cluster } = forge;
let prometheus;
let second;

const ask = (expr) => prometheus.query(filledIn(expr, '10m'));

/** What a panel shows: its one value, or its values above zero by their labels. */
async function shown(board, title) {
  const found = await ask(queriesOf(board, title)[0]);
  const named = found.map(({ labels, value }) => [Object.values(labels).join(' '), value]);
  return named[0]?.[0] === '' ? named[0][1] : Object.fromEntries(named.filter(([, value]) => value > 0));
}

const replicasUp = (count) => eventually(async () => expect(await shown('fleet', 'Replicas up')).toBe(count));

/** A rise is measured from a scrape, so the work waits for one that has the tools at zero. */
const toolsAreScraped = () =>
  eventually(async () => expect(await ask('muster_cost_usd_total{tool="coder"}')).toHaveLength(2));

/** The worker is linked to the first replica, and prompts go to both, so no replica sees all of a turn. */
async function work() {
  const other = new MusterClient({ url: second.url, token: cluster.token });
  const repo = forge.project();
  const [talker, asker, coder] = await Promise.all([
    cluster.demo(),
    cluster.demo(),
    forge.agent(repo, { handoff: 'merge' }),
  ]);

  const talk = async () => {
    for (const api of [cluster.api, other, other])
      await api.send(talker.id, '[[usage:1000,200,0.25]]', { wait: 45 });
    await talker.ask('[[fail:no luck]]');
    const turn = await talker.send('[[picker]]');
    await talker.reaches('unknown');
    await cluster.muster.json(['keys', 'Escape', '-s', talker.id]);
    await talker.ended(turn);
    await other.end(talker.id, 'stop');
  };
  const wait = async () => {
    const turn = await asker.send('[[ask]]');
    const { choice } = await asker.reaches('waiting');
    await other.answer(asker.id, { option: choice.options[0].id });
    await asker.ended(turn);
    await asker.send('[[ask]]');
    await asker.reaches('waiting');
    await other.cancel((await asker.send('never mind')).id);
    await asker.send('held behind the dialog');
  };
  // Checks that pass only after the handoff have the CI watch do the merge.
  const code = async () => {
    const head = commitFiles(coder.workspace, { 'work.txt': 'Some work' });
    repo.setChecks(head, [{ name: 'test', state: 'pending' }]);
    await coder.signal(READY);
    await other.signal(coder.id, 'usage', '{"cacheReadTokens": 1000, "costUsd": 2}');
    await coder.finish();
    repo.setChecks(head, [{ name: 'test', state: 'success' }]);
    await eventually(async () => expect((await coder.show()).handoff.merge.outcome).toBe('merged'));
  };
  await Promise.all([talk(), wait(), code()]);
}

async function expectTotals() {
  const panels = {
    fleet: {
      'Need a person': 1,
      'Open sessions': 1,
      'Machines online': 1,
      'Sessions by status': { waiting: 1 },
      'Sessions started': 3,
      'Sessions ended': { done: 1, stopped: 1 },
      Agents: { main: 1 },
    },
    delivery: {
      'Turns ended': 8,
      'Turns by outcome': { done: 6, failed: 1, cancelled: 1 },
      'Unknown screens by tool': { demo: 1 },
      'Open turns': { queued: 1, delivered: 1 },
      Merges: { watched: 1, merged: 1 },
      Handoffs: { done: 1 },
      'Why work did not go out': { 'skipped not-armed': 1 },
    },
    spend: {
      Cost: 2.75,
      'Cost by tool': { demo: 0.75, coder: 2 },
      'Tokens over time': { input: 3000, output: 600, cache_read: 1000 },
      'Input read from cache': 0.25,
    },
  };
  const found = {};
  for (const [board, expected] of Object.entries(panels)) {
    found[board] = {};
    for (const title of Object.keys(expected)) found[board][title] = await shown(board, title);
  }
  expect(found).toEqual(panels);
}

beforeAll(async () => {
  second = await cluster.addCoordinator({ MUSTER_METRICS_TOKEN: TOKEN });
  prometheus = await startPrometheus(cluster, TOKEN, [cluster.coordinator, second]);
  await replicasUp(2);
  await toolsAreScraped();
  await work();
});

test('the boards show exactly what was done through two replicas', async () => {
  await eventually(expectTotals);
  const counts = async (expr) => (await ask(expr)).map(({ value }) => value);
  await eventually(async () => {
    expect(await counts('muster_delivery_seconds_count')).toEqual([8, 8]);
    expect(await counts('muster_need_wait_seconds_count{need=~"choice|unknown"}')).toEqual([1, 1, 1, 1]);
  });
  const prompts = 'muster_http_requests_total{method="POST", route="/v1/sessions/:id/turns", status="2xx"}';
  expect((await counts(prompts)).sort((a, b) => a - b)).toEqual([2, 8]);
});

test.each(['fleet', 'delivery', 'spend'])('every query of the %s board returns numbers', async (board) => {
  const queries = readBoard(board).panels.flatMap(({ title, targets = [] }) =>
    targets.map(({ expr }) => ({ title, expr })),
  );
  expect(queries.length).toBeGreaterThan(0);
  await eventually(async () => {
    const empty = [];
    for (const { title, expr } of queries) {
      const found = await ask(expr);
      if (found.length === 0 || !found.every(({ value }) => Number.isFinite(value))) empty.push(title);
    }
    expect(empty).toEqual([]);
  });
});

test("every series that an alert or a board's variable reads is served", async () => {
  const { groups } = parse(readFileSync(opsFile('prometheus/alerts.yml'), 'utf8'));
  const texts = [
    ...groups.flatMap(({ rules }) => rules.map(({ expr }) => expr)),
    JSON.stringify(readBoard('fleet').templating),
  ];
  const missing = [];
  for (const selector of new Set(texts.join(' ').match(/muster_\w+({.*?})?/g)))
    if ((await ask(selector)).length === 0) missing.push(selector);
  expect(missing).toEqual([]);
});

test('the totals stand with one replica gone, and when the one that counted has started again', async () => {
  await second.kill();
  await replicasUp(1);
  await expectTotals();

  await cluster.coordinator.kill();
  await replicasUp(0);
  await cluster.coordinator.start();
  await replicasUp(1);
  await eventually(expectTotals);
});
