import { createECDH } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { DESK, PHONE, useBrowser } from '../support/browser.js';
import { eventually } from '../support/eventually.js';
import { signals, useForge } from '../support/forge.js';
import { seedEvents, seedSessions } from '../support/seed.js';

const PUSH_SERVICE = 'https://push.invalid';
const forge = useForge({ env: { MUSTER_PUSH_ORIGINS: PUSH_SERVICE } });
const { cluster } = forge;
const open = useBrowser();

async function visit(path, { options, api = cluster.api } = {}) {
  const { url } = await api.loginLink();
  return open(url.replace('/#', `${path}#`), options);
}

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const tab = (page, name) => page.getByRole('tab', { name }).click();
const shows = (locator, text) => eventually(async () => expect(await locator.innerText()).toContain(text));
const timelineOf = (page) => page.getByRole('region', { name: 'Timeline' });
const screenOf = (page) => page.locator('.xterm-rows');

test.each([
  ['desk', DESK],
  ['phone', PHONE],
])(
  'at %s size, a person logs in, starts a session, watches, answers and reads the reply, across a restart',
  async (name, options) => {
    const show = (panel) => (options === PHONE ? tab(page, panel) : undefined);
    const page = await open(cluster.url, options);
    await page.getByLabel('Token').fill('wrong');
    await press(page, 'Log in');
    await shows(page.getByRole('alert'), 'That token is not known');
    await page.getByLabel('Token').fill(cluster.token);
    await press(page, 'Log in');

    await page.getByRole('link', { name: 'New session' }).click();
    await page.getByLabel('Prompt').fill('[[ask:make deploy]][[say:It is **deployed**.]]');
    await press(page, 'Start');
    await show('Terminal');
    await shows(screenOf(page), '$ make deploy');
    await eventually(async () => expect(await page.title()).toMatch(/^\(1\) demo-/));
    await press(page, 'Yes');
    await shows(screenOf(page), 'It is **deployed**.');
    await show('Timeline');
    await shows(timelineOf(page).locator('strong'), 'deployed');

    const id = page.url().split('/').at(-1);
    await cluster.api.send(id, '[[work:1000]][[say:Said while it was away.]]', {
      wait: 30,
      until: 'delivered',
    });
    await cluster.coordinator.kill();
    await page.getByText('may be out of date').waitFor();
    await page.getByLabel('Prompt').fill(`From the ${name}`);
    await press(page, 'Send');
    await shows(page.getByRole('alert'), 'did not answer');
    await cluster.coordinator.start();
    await shows(timelineOf(page), 'Said while it was away.');
    await press(page, 'Send');
    await shows(timelineOf(page), `You said: From the ${name}`);
    await show('Terminal');
    await shows(screenOf(page), `You said: From the ${name}`);

    await press(page, 'Finish');
    await press(page.getByRole('dialog'), 'Finish');
    await shows(page.locator('.session-head'), 'done');
    expect([(await cluster.api.turns(id)).length, page.faults]).toEqual([3, []]);
  },
);

test('a prompt whose answer is lost is not doubled by sending it again, even after a reload', async () => {
  const agent = await cluster.demo();
  const page = await visit(`/sessions/${agent.id}`);
  await page.route('**/turns', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.getByLabel('Prompt').fill('Only once');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').waitFor();
  await page.reload();
  await press(page, 'Send');
  await eventually(async () => expect(await page.getByLabel('Prompt').inputValue()).toBe(''));
  expect((await agent.turns()).map(({ text }) => text)).toEqual(['Only once']);
});

test('the terminal is in colour and takes keys, and the mode, the queue and the handoff can be steered', async () => {
  const agent = await forge.agent(forge.project(), { handoff: 'merge' });
  const page = await visit(`/sessions/${agent.id}`);
  await page.locator('.terminal-frame.live').click();
  await page.keyboard.type('typed hëre\n');
  await shows(timelineOf(page), 'typed hëre');
  await agent.reaches('idle');
  writeFileSync(agent.tmux('display', '-p', '#{pane_tty}').trim(), '\x1b7\x1b[H\x1b[32mgreen\x1b8');
  await shows(screenOf(page).locator('.xterm-fg-2'), 'green');
  await page.keyboard.press('Shift+Escape');
  expect(await page.evaluate('!!document.activeElement.closest(".xterm")')).toBe(false);

  await page.getByLabel('Mode').selectOption('accept-edits');
  await eventually(async () => expect((await agent.show()).mode).toBe('accept-edits'));
  expect(await page.getByLabel('Mode').locator('option').allInnerTexts()).not.toContain('bypass');

  await agent.send('[[work:600000]]');
  const queued = await agent.send('Never mind');
  await press(
    page.getByRole('list', { name: 'Queued turns' }).getByRole('listitem').filter({ hasText: 'Never mind' }),
    'Cancel',
  );
  expect((await agent.ended(queued)).state).toBe('cancelled');
  await press(page, 'Interrupt');
  await agent.reaches('idle');

  agent.write();
  await tab(page, 'Changes');
  await shows(page.getByRole('tabpanel'), '+Some work');
  await tab(page, 'Details');
  await shows(page.getByRole('tabpanel'), 'A merge is armed');
  await page.getByLabel('Open a pull request').click();
  await eventually(async () => expect((await agent.show()).armed).toMatchObject({ push: true, pr: false }));
  await cluster.api.end(agent.id, 'stop');
});

test('Needs you lists the longest wait first, and each is answered in place', async () => {
  const [checklist, strange] = [
    await cluster.demo([], { name: 'checklist' }),
    await cluster.demo([], { name: 'strange' }),
  ];
  const page = await visit('/');
  await strange.send('[[picker]]');
  await strange.reaches('unknown');
  await cluster.api.autopilot(checklist.id, true);
  await checklist.ask(
    signals(['await-choices', { options: ['Ham', 'Egg'], multi: true, autoAcceptMs: 600_000 }]),
  );
  await eventually(async () =>
    expect(await page.locator('main h2').allInnerTexts()).toEqual(['strange', 'checklist']),
  );
  await shows(page.getByRole('timer'), 'Autopilot answers in');

  await press(page, 'Esc');
  await page.getByLabel('Egg').check();
  await press(page, 'Answer');
  await page.getByText('Nothing needs you').waitFor();
  await eventually(() => expect(checklist.prompts().at(-1)).toMatch(/is: Egg$/));
  expect(await page.title()).toBe('Needs you · Muster');
});

test('a card in Needs you says which repository and which request its dialog belongs to', async () => {
  const repo = forge.project();
  const agent = await forge.agent(repo);
  await agent.send('Tidy the build [[ask:rm -rf build]]');
  const card = (await visit('/', { options: PHONE })).locator('li.card > header');
  await shows(card, 'Tidy the build');
  expect(await card.innerText()).toContain(`· ${repo.id}\n`);
  await cluster.api.end(agent.id, 'stop');
});

test("an agent's text stays text, and loads nothing", async () => {
  const agent = await cluster.demo();
  const page = await visit(`/sessions/${agent.id}`);
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const hostile =
    '<img src=x onerror=alert(1)> <script>alert(2)</script> [link](javascript:alert(3)) ![picture](/leak.png)';
  await agent.ask(hostile);
  await agent.ask(`[[say:${'>'.repeat(15_000)} deep]]`);
  await agent.ask(
    signals(
      ['show-markdown', `# ${hostile}\n${hostile}`],
      ['await-choices', { title: hostile, options: [`${hostile} \u202egnp`] }],
    ),
  );
  await shows(page.getByRole('region', { name: 'It needs you' }), `${hostile} \\u202egnp`);
  await tab(page, 'Docs');
  await shows(page.locator('article .markdown'), '<script>alert(2)</script> link picture');
  expect(await page.locator('main :is(img, script, a[href^=javascript])').count()).toBe(0);
  expect([requests.filter((url) => /leak|\/x$/.test(url)), page.faults]).toEqual([[], []]);
  await cluster.api.end(agent.id, 'stop');
});

test('a member sees only what they are granted, as it is granted, until their token is revoked', async () => {
  const agent = await cluster.demo([], { prompt: '[[ask:a private command]]' });
  const { api } = await cluster.addUser('member');
  const page = await visit(`/sessions/${agent.id}`, { api });
  await page.getByText('This session is private').waitFor();
  await cluster.api.grant(agent.id, { user: 'member', level: 'view' });
  await shows(screenOf(page), 'a private command');
  await page.getByText('You are watching').waitFor();
  expect([
    await page.getByRole('button', { name: 'Yes' }).isDisabled(),
    await page.getByLabel('Prompt').count(),
  ]).toEqual([true, 0]);
  await cluster.api.revokeToken({ user: 'member', name: 'first' });
  await page.getByText('Log in to Muster').waitFor();
  await cluster.api.end(agent.id, 'stop');
});

test('an admin adds a user, invites and drains, by keyboard shortcuts, and finds it in the audit log', async () => {
  const page = await visit('/');
  await page.getByRole('heading', { name: 'Needs you', exact: true }).waitFor();
  await page.keyboard.type('gt');
  await page.getByLabel('The new user’s name').fill('newcomer');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('dialog'), 'muster_user_');
  await press(page, 'Done');
  await page.getByRole('link', { name: 'Machines' }).click();
  await press(page, 'Invite');
  await shows(page.getByRole('dialog'), `muster worker --join ${cluster.url} --token muster_invite_`);
  await page.keyboard.press('Escape');
  await press(page, 'Drain');
  await press(page, 'Take sessions again');
  await page.getByRole('button', { name: 'Drain' }).waitFor();
  await page.keyboard.type('ga');
  await page.getByLabel('Action').selectOption('user-add');
  await eventually(async () =>
    expect(await page.locator('tbody tr').first().innerText()).toContain('newcomer'),
  );
});

test('a push becomes a notification, once a person has turned them on', async () => {
  const page = await visit('/settings', { options: { permissions: ['notifications'] } });
  // A browser's own push service is out of reach, so its part is played here and by the debugging protocol.
  await page.evaluate(`PushManager.prototype.subscribe = async () => {
    const made = { toJSON: () => ({ endpoint: '${PUSH_SERVICE}/device', keys: { p256dh: '${createECDH('prime256v1').generateKeys('base64url')}', auth: '${'A'.repeat(22)}' } }) };
    PushManager.prototype.getSubscription = async () => ({ ...made.toJSON(), unsubscribe() {} });
    return made;
  }; 0`);
  const subscriptions = async () => (await cluster.sql('SELECT FROM "PushSubscription"')).length;
  await page.getByLabel('Notify me').click();
  await page.getByRole('checkbox', { checked: true }).or(page.getByRole('alert')).waitFor();
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  expect(await subscriptions()).toBe(1);

  const protocol = await page.context().newCDPSession(page);
  const registered = new Promise((resolve) =>
    protocol.on(
      'ServiceWorker.workerRegistrationUpdated',
      ({ registrations }) => registrations[0] && resolve(registrations[0]),
    ),
  );
  await protocol.send('ServiceWorker.enable');
  const data = JSON.stringify({
    title: 'fix needs an answer',
    body: 'Proceed?',
    tag: 's-1',
    path: '/sessions/s-1',
  });
  await protocol.send('ServiceWorker.deliverPushMessage', {
    origin: cluster.url,
    registrationId: (await registered).registrationId,
    data,
  });
  const shown =
    'navigator.serviceWorker.ready.then((each) => each.getNotifications()).then((all) => all.map((each) => [each.title, each.data]))';
  await eventually(async () =>
    expect(await page.evaluate(shown)).toEqual([['fix needs an answer', '/sessions/s-1']]),
  );

  await page.getByLabel('Notify me').click();
  await eventually(async () => expect(await subscriptions()).toBe(0));
});

describe('at size', () => {
  test('a timeline of 50,000 events opens at its end, follows, and keeps its place while earlier ones are read', async () => {
    const agent = await cluster.demo();
    await seedEvents(cluster, agent.id, 50_000);
    const page = await visit(`/sessions/${agent.id}`);
    const timeline = timelineOf(page);
    await shows(timeline, 'Reply 50000');
    await agent.ask('one more');
    await shows(timeline, 'You said: one more');

    await timeline.evaluate((element) => element.scrollTo(0, 0));
    await eventually(async () =>
      expect(await timeline.evaluate((element) => element.scrollTop)).toBeGreaterThan(10_000),
    );
    await shows(timeline, 'Reply 49801');
    expect(await timeline.locator('li[data-seq]').count()).toBeLessThan(60);
    await press(page, 'Go to the latest');
    await shows(timeline, 'You said: one more');
  });

  test('2,000 sessions are searched and filtered, with only those in sight in the page, and ended ones are found', async () => {
    const { id } = await cluster.demo();
    await seedSessions(cluster, id, 2000, { machineId: null });
    await seedSessions(cluster, id, 1000, { status: 'ended', tool: 'bygone' });
    const page = await visit('/sessions');
    await page.getByRole('link', { name: 'seed-1', exact: true }).focus();
    await page.keyboard.type('jj');
    expect(await page.evaluate('document.activeElement.textContent')).not.toBe('seed-1');
    expect(await page.getByRole('row').count()).toBeLessThan(60);

    await page.keyboard.type('/seed-1999');
    await shows(page.locator('.page-head'), '1 session');
    await page.getByRole('searchbox').fill('SEED-999');
    await page.getByLabel('Status').selectOption('ended');
    await shows(page.getByRole('rowgroup'), 'bygone');
  });
});
