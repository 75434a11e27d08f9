import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Redis } from 'ioredis';
import { MusterClient } from '#client';
import { queuePrefix } from '#protocol';
import { Seal } from '../../apps/worker/src/drives/seal.js';
import { eventually } from '../support/eventually.js';
import { useForge, writeFiles } from '../support/forge.js';
import { ADD, CART, click, planOf, totalIs, useShop } from '../support/shop.js';

const shop = useShop();
const forge = useForge({ workerArgs: () => ['--allow-origin', shop.url] });
const { cluster } = forge;

const start = (spec, request = {}, api = cluster.api) =>
  api.startDrive({ machine: 'main', spec: { url: shop.url, ...spec }, ...request });
const ended = ({ id }) => cluster.api.drive(id, { wait: 60 });
const drive = async (spec, request) => ended(await start(spec, request));
const codes = async ({ id }) => (await cluster.api.driveSteps(id)).map(({ error }) => error?.code ?? 'ok');
const DELETE = click('Delete account');

test.each(['local', 'platform'])(
  'in %s mode, a planted bug gets a no with the failing check, and a yes once it is fixed',
  async (mode) => {
    writeFiles(cluster.workDir, {
      'cart.json': `\uFEFF${JSON.stringify(JSON.parse(CART), null, 2).replaceAll('\n', '\r\n')}\r\n`,
    });
    const run = () =>
      cluster.muster(['drive', '--url', shop.url, '--plan', 'cart.json', '--mode', mode, '--wait', '--json']);
    shop.app.setBuggy(true);
    const failed = await run();
    expect([failed.code, JSON.parse(failed.stdout)]).toMatchObject([
      1,
      { verdict: 'no', ok: true, summary: expect.stringMatching(/Step 2.*Total: 3.*Total: 30/) },
    ]);
    shop.app.setBuggy(false);
    const passed = await run();
    expect([passed.code, JSON.parse(passed.stdout)]).toMatchObject([
      0,
      { verdict: 'yes', applied: { target: 'headless', mode }, ignored: [], filmed: false },
    ]);
    expect([await codes(JSON.parse(passed.stdout)), shop.app.clicks]).toEqual([['ok', 'ok'], 2]);
  },
);

test('a spec from a newer version runs, and says what it ignored', async () => {
  const spec =
    '{"viewport": {"width": 1}, "maxSteps": 0, "__proto__": {"record": true}, "constructor": "\\u0000"}';
  const { verdict, ignored, record } = await cluster.muster.json(
    ['drive', '--url', shop.url, '--spec', spec, '--plan', '-', '--wait'],
    { input: CART },
  );
  expect([verdict, record, ignored.map(({ field, reason }) => `${field} ${reason}`)]).toEqual([
    'yes',
    false,
    ['viewport unknown', 'maxSteps invalid', '__proto__ unknown', 'constructor unknown'],
  ]);
});

test('a url or plan that cannot be used refuses the drive, and nothing else is driven', async () => {
  await expect(start({ url: 'file:///etc/hostname' })).rejects.toThrow('spec.url');
  await expect(start({ plan: '{\n"name": "x",\n}' })).rejects.toThrow('plan:3: is not valid JSON');
  await expect(start({ plan: planOf({ tool: 'browser.act', args: { action: 'tickle' } }) })).rejects.toThrow(
    'steps.0.args.action',
  );
  expect(await cluster.muster(['drive', '--url', cluster.url])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`--allow-origin ${cluster.url}`),
  });
  expect(await drive({ target: 'tab', plan: CART })).toMatchObject({
    verdict: 'unknown',
    ok: false,
    applied: null,
  });
  expect(shop.app.clicks).toBe(0);
});

test('a plan that replays another by its name is refused before any step runs', async () => {
  const plan = planOf(ADD, { tool: 'flow.replay', args: { plan: 'other' } });
  await expect(drive({ plan })).rejects.toThrow('steps.1.args.plan: names a saved plan');
});

test('a verdict needs a check, a met goal, and a drive that did not break', async () => {
  expect(await drive({ plan: planOf(ADD) })).toMatchObject({ verdict: 'unknown', ok: true });
  expect(await drive({ plan: planOf(totalIs(0), { tool: 'pane.stop' }) })).toMatchObject({
    verdict: 'unknown',
    ok: false,
  });
  shop.app.clicks = 0;
  expect(await drive({ plan: planOf(ADD, ADD, ADD, totalIs(9)), maxSteps: 2 })).toMatchObject({
    verdict: 'unknown',
    summary: 'It ran out of its 2 steps.',
  });
  expect(shop.app.clicks).toBe(2);
});

test("the steps that a plan replays count towards the plan's length", async () => {
  const replay = { tool: 'flow.replay', args: { plan: JSON.parse(planOf(...Array(51).fill(totalIs(0)))) } };
  expect((await drive({ plan: planOf(replay) })).summary).toBe('51 checks held.');
});

test('a plan longer than a batch runs in order through the queue, though Redis loses its jobs', async () => {
  const redis = new Redis(process.env.TEST_REDIS_URL);
  const steps = Array.from({ length: 30 }, (_, at) => [ADD, totalIs(3 * at + 3)]).flat();
  shop.onClick = async () =>
    shop.app.clicks % 6 === 0 &&
    redis.del('none', ...(await redis.keys(`${queuePrefix(forge.worker.machine.id)}:*`)));
  const { verdict, summary } = await drive({ mode: 'platform', plan: planOf(...steps) }).finally(() =>
    redis.disconnect(),
  );
  expect([verdict, summary, shop.app.clicks]).toEqual(['yes', '30 checks held.', 30]);
});

test.each(['local', 'platform'])(
  'in %s mode, a worker that is killed mid-click does not click twice',
  async (mode) => {
    // The click has landed, and the step that made it has no result yet.
    const killed = new Promise((resolve) => (shop.onClick = () => resolve(forge.worker.kill())));
    const replay = { tool: 'flow.replay', args: { plan: JSON.parse(CART) } };
    const started = await start({ mode, plan: planOf(replay, ADD) });
    await killed;
    shop.onClick = undefined;
    await forge.worker.start();
    expect(await ended(started)).toMatchObject({
      verdict: 'unknown',
      ok: false,
      summary: expect.stringContaining('restarted'),
    });
    expect([(await codes(started))[0], shop.app.clicks]).toEqual(['interrupted', 1]);
  },
);

test('a drive rides out a restart of the coordinator, and one that is offered again is not run again', async () => {
  const restarted = new Promise(
    (resolve) =>
      (shop.onClick = () => resolve(cluster.coordinator.kill().then(() => cluster.coordinator.start()))),
  );
  const started = await start({ plan: CART });
  await restarted;
  expect((await ended(started)).verdict).toBe('yes');

  await cluster.sql(`UPDATE "Drive" SET state = 'queued', "lastAsk" = 0, result = NULL WHERE id = $1`, [
    started.id,
  ]);
  expect([(await ended(started)).verdict, shop.app.clicks]).toEqual(['yes', 1]);
});

test('an API client drives call by call, and saves what it did as a plan that runs again', async () => {
  const { id } = await cluster.muster.json([
    'drive',
    '--url',
    shop.url,
    '--mode',
    'platform',
    '--goal',
    'Add one',
  ]);
  const call = ({ tool, args = {} }) => cluster.muster(['drive', 'call', tool, JSON.stringify(args)]);
  const [, ref] = /"ref":"(\w+)"/.exec(
    (await call({ tool: 'browser.query', args: { target: ADD.args.target } })).stdout,
  );
  const byRef = { tool: 'browser.act', args: { action: 'click', target: { ref } } };
  const twice = await Promise.all([1, 2].map(() => cluster.api.callDrive(id, byRef, { key: 'once' })));
  expect([twice[0], shop.app.clicks]).toEqual([twice[1], 1]);
  expect(await call(DELETE)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('destructive_blocked'),
  });
  expect(await call({ tool: 'browser.screenshot' })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('record_off'),
  });
  await call(totalIs(3));
  expect(await cluster.muster.json(['drive', 'end', 'met', 'It adds up.'])).toMatchObject({
    id,
    verdict: 'yes',
    summary: '1 check held. It adds up.',
  });
  expect(await call(ADD)).toMatchObject({ code: 1, stderr: expect.stringContaining('takes no calls') });

  const { plan } = await cluster.muster.json(['drive', 'save', 'add-one']);
  expect([plan.steps.length, JSON.stringify(plan).includes('"ref"')]).toEqual([2, false]);
  await cluster.muster.json(['plans', 'add', 'wrong', '-', '--url', shop.url], { input: planOf(totalIs(1)) });
  const suite = await cluster.muster(['plans', 'run', '--json']);
  expect([suite.code, JSON.parse(suite.stdout).map(({ verdict }) => verdict), shop.app.deletions]).toEqual([
    1,
    ['yes', 'no'],
    0,
  ]);
});

describe('a typed password', () => {
  const PASSWORD = 'hunter-Zoë-22';
  const fill = (target, value = PASSWORD) => ({
    tool: 'browser.act',
    args: { action: 'fill', target, value },
  });
  const FIELD = { testId: 'password' };
  const IS_IN = {
    tool: 'browser.assert',
    args: { that: { text: { contains: `${PASSWORD.length} characters` } } },
  };

  async function expectNoLeak() {
    const stored = await cluster.sql(
      `SELECT d::text FROM "Drive" d UNION ALL SELECT c::text FROM "DriveCall" c UNION ALL SELECT p::text FROM "Plan" p`,
    );
    expect(JSON.stringify(stored)).not.toContain('hunter');
    expect(spawnSync('grep', ['-rl', 'hunter', forge.worker.home]).status).toBe(1);
  }

  test('is sealed, and the plan that is saved from its drive types it again', async () => {
    const { id } = await start({ mode: 'platform' });
    const { result } = await cluster.api.callDrive(id, { tool: 'browser.query', args: { target: FIELD } });
    const [, ref] = /"ref":"(\w+)"/.exec(JSON.stringify(result));
    const first = await cluster.api.callDrive(id, fill({ ref }), { key: 'once' });
    expect(await cluster.api.callDrive(id, fill({ ref }), { key: 'once' })).toEqual(first);
    await cluster.api.callDrive(id, IS_IN);
    await cluster.api.stopDrive(id);

    const { plan } = await cluster.api.savePlan({ name: 'log-in', drive: id });
    expect(plan.steps).toEqual([fill(FIELD, expect.stringMatching(/^\[sealed:/)), IS_IN]);
    expect((await drive({}, { plan: 'log-in' })).verdict).toBe('yes');
    await expectNoLeak();

    const foreign = planOf(fill(FIELD, new Seal('another key').close(PASSWORD)), IS_IN);
    expect(await drive({ plan: foreign })).toMatchObject({
      verdict: 'unknown',
      summary: expect.stringContaining('sealed on another machine'),
    });
  });

  test.each(['local', 'platform'])(
    'in %s mode is not kept, whether it is replayed, finds no field or never runs',
    async (mode) => {
      const replay = { tool: 'flow.replay', args: { plan: JSON.parse(planOf(fill(FIELD), IS_IN)) } };
      const plan = planOf(replay, fill({ role: 'button' }), fill(FIELD));
      const { id } = await drive({ mode, plan, maxSteps: 3 });
      expect((await codes({ id })).slice(0, 2)).toEqual(['ok', 'ambiguous']);
      await expectNoLeak();
    },
  );

  test('is not shown while its step waits', async () => {
    const ahead = await start({ mode: 'platform' });
    const spec = { url: shop.url, mode: 'platform', plan: planOf(fill(FIELD)) };
    const waiting = await cluster.api.startDrive({ machine: 'main', spec }, { wait: 0 });
    const steps = await cluster.api.driveSteps(waiting.id);
    for (const { id } of [waiting, ahead]) await cluster.api.stopDrive(id);
    expect(steps).toMatchObject([{ ...fill(FIELD, '[hidden]'), ok: null }]);
    await expectNoLeak();
  });
});

test('a summary numbers the steps as their list does, with a replay as one', async () => {
  const replay = (...steps) => ({ tool: 'flow.replay', args: { plan: JSON.parse(planOf(...steps)) } });
  const ran = await drive({ plan: planOf(replay(ADD, totalIs(3)), replay(ADD, totalIs(6), totalIs(7))) });
  expect(await codes(ran)).toEqual(['ok', 'check_failed']);
  expect(ran.summary).toMatch(/^Step 2, browser.assert: In step 3 of "The cart adds up": /);
});

test('a plan ends at a step that the worker cannot read', async () => {
  const ahead = await start({ mode: 'platform' });
  const spec = { url: shop.url, mode: 'platform', plan: planOf(totalIs(0), totalIs(1), ADD) };
  const { id } = await cluster.api.startDrive({ machine: 'main', spec }, { wait: 0 });
  await cluster.sql(
    `UPDATE "DriveCall" SET step = '{"tool": "", "args": {}}' WHERE "driveId" = $1 AND seq = 1`,
    [id],
  );
  await cluster.api.stopDrive(ahead.id);
  expect([await ended({ id }), shop.app.clicks]).toMatchObject([
    { verdict: 'unknown', summary: expect.stringContaining('could not read step 2') },
    0,
  ]);
});

test('a saved drive keeps the failing check of a plan that it replayed, and no refused step', async () => {
  const replay = { tool: 'flow.replay', args: { plan: JSON.parse(planOf(ADD, DELETE, totalIs(4))) } };
  const { id } = await drive({ plan: planOf(totalIs(0), replay) });
  const { plan } = await cluster.api.savePlan({ name: 'replayed', drive: id });
  expect(plan.steps).toEqual([totalIs(0), ADD, totalIs(4)]);
});

describe('a destructive step', () => {
  const plan = planOf(DELETE, totalIs(0));

  test('runs only in a plan that a person has confirmed, or has saved and launched', async () => {
    expect([(await drive({ plan })).verdict, shop.app.deletions]).toEqual(['unknown', 0]);
    expect((await drive({ plan, confirmDangerous: true })).verdict).toBe('yes');
    await cluster.api.savePlan({ name: 'leave', text: plan });
    expect((await drive({}, { plan: 'leave' })).verdict).toBe('yes');
    await eventually(() => expect(shop.app.deletions).toBe(2));
  });

  test('is never confirmed for an agent, or for a call that is newly decided', async () => {
    const { MUSTER_PANE } = (await cluster.demo()).seen('start')[0].env;
    const agent = new MusterClient({
      url: cluster.url,
      token: JSON.parse(readFileSync(join(MUSTER_PANE, 'credential.json'), 'utf8')).token,
    });
    await expect(start({ plan, confirmDangerous: true }, {}, agent)).rejects.toMatchObject({
      problem: { status: 403 },
    });
    await expect(start({}, { plan: 'leave' }, agent)).rejects.toThrow('can hold passwords');
    expect((await ended(await start({ plan }, {}, agent))).verdict).toBe('unknown');

    const { id } = await start({ mode: 'platform', confirmDangerous: true });
    for (const step of [DELETE, { tool: 'flow.replay', args: { plan: 'leave' } }])
      expect((await cluster.api.callDrive(id, step)).error.code).toBe('destructive_blocked');
    await cluster.api.stopDrive(id);
    expect(shop.app.deletions).toBe(0);
  });
});

test('drives on one machine take turns, a stop ends either, and pictures come only with `record`', async () => {
  const filmed = await start({ mode: 'platform', record: true });
  const waiting = await cluster.api.startDrive(
    { machine: 'main', spec: { url: shop.url, plan: CART } },
    { wait: 0 },
  );
  await eventually(async () => expect((await cluster.api.driveFrame(filmed.id)).jpeg).toMatch(/^\/9j\//));
  expect(await cluster.api.stopDrive(waiting.id)).toMatchObject({ state: 'ended', applied: null });
  expect(await cluster.api.stopDrive(filmed.id)).toMatchObject({
    verdict: 'unknown',
    filmed: true,
    summary: expect.stringContaining('stopped by'),
  });
  const plain = await drive({ plan: planOf(totalIs(0)) });
  expect([(await cluster.api.driveFrame(plain.id)).jpeg, shop.app.clicks]).toEqual([null, 0]);
});

test('a goal goes to an agent session, and a drive that its agent leaves has no verdict', async () => {
  const started = await start(
    { persona: 'A hurried shopper' },
    { goal: 'Buy a thing [[work:600000]]', tool: 'demo' },
  );
  const [turn] = await cluster.api.turns(started.driverId);
  expect(turn.text).toMatch(/Buy a thing[^]*A hurried shopper[^]*muster drive call/);
  await cluster.api.end(started.driverId, 'stop');
  expect(await ended(started)).toMatchObject({
    verdict: 'unknown',
    summary: 'Its agent ended without judging the goal.',
  });
});

test("an agent that waits at a dialog keeps its machine's browser only until another drive needs it", async () => {
  const stuck = await start({}, { goal: 'Look [[ask:rm x]]', tool: 'demo' });
  await eventually(async () => expect((await cluster.api.session(stuck.driverId)).status).toBe('waiting'));
  await cluster.sql(`UPDATE "Session" SET "needSince" = now() - interval '2 minutes' WHERE id = $1`, [
    stuck.driverId,
  ]);
  expect((await cluster.api.drive(stuck.id, { wait: 3 })).state).toBe('running');
  expect((await drive({ plan: CART })).verdict).toBe('yes');
  expect((await ended(stuck)).summary).toContain('waiting for a person');
});

test('a drive that checks nothing is a gap of its app, until one gets a yes', async () => {
  const kinds = async () =>
    (await cluster.api.apps())[0].gaps.map(({ kind }) => kind).filter((kind) => kind.includes('intent'));
  await drive({ plan: planOf(ADD) });
  await drive({ plan: planOf(ADD) }, { goal: 'A click adds a box' });
  await eventually(async () => expect(await kinds()).toEqual(['intent-undischarged', 'no-flow-intent']));
  await drive({ plan: CART });
  await eventually(async () => expect(await kinds()).toEqual([]));
});

test("a person's calls go to the drive that they steer, and not to a newer one that an agent does", async () => {
  const own = await start({ mode: 'platform' });
  const request = { machine: 'main', spec: { url: shop.url }, goal: 'Look [[work:600000]]', tool: 'demo' };
  const delegated = await cluster.api.startDrive(request, { wait: 0 });
  const current = await cluster.api.drive('current');
  for (const { id } of [delegated, own]) await cluster.api.stopDrive(id);
  expect(current.id).toBe(own.id);
});

test('an app that has been driven is reported with its coverage, to those who may use its machine', async () => {
  const [app] = await cluster.muster.json(['apps']);
  expect(app).toMatchObject({
    url: shop.url,
    key: expect.stringMatching(/^[0-9a-f]{16}$/),
    channels: expect.arrayContaining(['ui', 'net', 'log', 'state', 'testid']),
    notApplicable: [],
  });
  expect(app.coverage).toBeGreaterThan(50);
  expect(await cluster.muster.json(['drive', '--app', app.key, '--wait'])).toMatchObject({
    ok: true,
    verdict: 'unknown',
  });

  const { api } = await cluster.addUser('member');
  expect([await api.apps(), await api.drives(), await api.plans()]).toEqual([[], [], []]);
  await expect(start({}, {}, api)).rejects.toMatchObject({ problem: { status: 403 } });
});
