import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { useForge } from '../support/forge.js';
import { serveMcp } from '../support/mcp.js';
import { ADD, totalIs, useShop } from '../support/shop.js';

const shop = useShop();
const { cluster } = useForge({ workerArgs: () => ['--allow-origin', shop.url] });

const serve = (env) => serveMcp(cluster, env);

test('a lead agent fans work out to children and collects their replies, with no more than its own rights', async () => {
  const [lead, stranger] = [await cluster.demo(), await cluster.demo()];
  const call = await serve(lead.seen('start')[0].env);
  const children = await Promise.all(
    ['-', 'two'].map((prompt) => call('start_session', { tool: 'demo', prompt })),
  );
  const settled = await Promise.all(children.map(({ id }) => call('wait', { session: id })));
  expect(settled).toMatchObject(
    ['-', 'two'].map((prompt) => ({ parentId: lead.id, lastTurn: { reply: `You said: ${prompt}` } })),
  );

  const session = children[0].id;
  expect(await call('send', { session, text: 'again' })).toMatchObject({
    state: 'done',
    reply: 'You said: again',
  });
  expect((await call('capture', { session })).text).toContain('You said: again');
  expect(await call('send', { session, text: '[[ask:rm x]]' })).toMatchObject({
    session: { status: 'waiting' },
  });
  expect(await call('end_session', { session, how: 'stop' })).toMatchObject({ status: 'ended' });
  await call('signal', { tag: 'set-session-name', body: 'the lead' });
  expect([(await lead.show()).label, (await call('list_sessions')).length]).toEqual(['the-lead', 3]);
  for (const name of ['send', 'capture', 'end_session'])
    expect((await call(name, { session: stranger.id, text: 'hello' })).error).toContain('access');
});

test('the browser tools act in the drive that the caller has started', async () => {
  const call = await serve(cluster.muster.env);
  expect((await call('browser_snapshot')).error).toContain('start_drive');
  expect(await call('start_drive', { goal: 'Add one', url: shop.url, record: true })).toMatchObject({
    state: 'running',
  });
  expect(JSON.stringify(await call('browser_snapshot'))).toContain('Add to cart');
  await call('browser_act', ADD.args);
  await call('browser_assert', totalIs(3).args);
  expect(await call('browser_screenshot')).toMatchObject({ type: 'image', mimeType: 'image/jpeg' });
  expect([(await call('end_drive', { goalMet: true })).verdict, shop.app.clicks]).toEqual(['yes', 1]);
});

test.each([
  ['hangs up', (child) => child.stdin.end()],
  ['sends SIGTERM', (child) => child.kill()],
])('a client that %s leaves no drive to hold up the machine', async (_, leave) => {
  const call = await serve(cluster.muster.env);
  const { id } = await call('start_drive', { goal: 'Add one', url: shop.url });
  const exited = once(call.child, 'exit');
  leave(call.child);
  await exited;
  const { state } = await cluster.api.drive(id, { wait: 5 });
  await cluster.api.stopDrive(id);
  expect(state).toBe('ended');
});

test.each([
  ['hangs up', (child) => child.stdin.end()],
  ['sends SIGKILL', (child) => child.kill('SIGKILL')],
])('a client that %s before start_drive has answered leaves no drive either', async (goal, leave) => {
  const call = await serve(cluster.muster.env);
  const ahead = await cluster.api.startDrive({ machine: 'main', spec: { url: shop.url, mode: 'platform' } });
  void call('start_drive', { goal, url: shop.url });
  const { id } = await eventually(async () => {
    const [newest] = await cluster.api.drives();
    expect(newest.goal).toBe(goal);
    return newest;
  });
  const exited = once(call.child, 'exit');
  leave(call.child);
  await exited;
  const { state } = await cluster.api.drive(id, { wait: 20 });
  for (const each of [id, ahead.id]) await cluster.api.stopDrive(each);
  expect(state).toBe('ended');
});

test('of two drives that a client starts at once, the later stops the earlier', async () => {
  const call = await serve(cluster.muster.env);
  const [first, second] = await Promise.all(
    ['One', 'Two'].map((goal) => call('start_drive', { goal, url: shop.url })),
  );
  const states = [(await cluster.api.drive(first.id)).state, (await cluster.api.drive(second.id)).state];
  for (const { id } of [first, second]) await cluster.api.stopDrive(id);
  expect(states).toEqual(['ended', 'running']);
});
