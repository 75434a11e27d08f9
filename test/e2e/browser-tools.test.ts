import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { coverageOf } from '#protocol';
import { createBrowsers } from '../../apps/worker/src/browser/index.js';
import { openDrive, show } from '../support/drive.js';
import { startSite } from '../support/site.js';
import { eventually } from '../support/eventually.js';
import { startSampleApp } from '../support/sample-app/index.js';

let site, shop, drive;
beforeAll(async () => {
  site = await startSite({ '/': 'Home', '/ok': 'ok', '/never': () => {} });
  shop = await startSampleApp({ buggy: true });
  const request = { origins: [site.url, shop.url], record: true };
  drive = await openDrive(createBrowsers({ stepTimeoutMs: 4000 }), site.url, request);
});
afterAll(() => Promise.all([drive?.page.close(), site.stop(), shop.stop()]));

const id = (testId) => ({ testId });
const says = (contains) => ({ text: { contains } });
const failing = (that) => drive.fault('assert', { that, timeoutMs: 0 });

test('an app with no instrumentation scores 50%, and has no gaps', async () => {
  await drive.ok('snapshot');
  expect(drive.app()).toMatchObject({ origin: site.url, channels: ['ui', 'net', 'log'], gaps: [] });
  expect(coverageOf(drive.app()).percent).toBe(50);
});

test('a check finds the planted bug, and holds once that is fixed', async () => {
  const that = { text: { target: id('total'), equals: 'Total: 3' } };
  await drive.ok('navigate', { url: shop.url });
  await drive.act('click', { role: 'button', name: 'Add to cart' });
  await drive.holds({ signal: { name: 'cart:added', count: 1 } });
  expect((await drive.run('assert', { that, timeoutMs: 0 })).error).toEqual({
    code: 'check_failed',
    detail: `Expected ${JSON.stringify(that)}, but saw "Total: 30"`,
  });

  shop.setBuggy(false);
  await drive.ok('refresh');
  await drive.act('click', { text: 'add to' });
  await drive.holds({
    allOf: [
      that,
      { state: { store: 'cart', equals: { items: 1, total: 3 } } },
      { net: { method: 'post', url: '/cart', status: 200, count: 2 } },
      { not: { console: { level: 'error' } } },
      { anyOf: [{ route: { equals: '/elsewhere' } }, { settled: {} }] },
    ],
  });
  expect(shop.clicks).toBe(2);
  expect((await drive.ok('state', { store: 'cart', path: 'total' })).stores).toEqual({ cart: 3 });
  expect(drive.page.sightings().apps[1]).toMatchObject({
    title: 'Sample shop',
    channels: ['ui', 'net', 'log', 'state', 'testid', 'signal'],
    gaps: [{ kind: 'source-mapping-off' }],
  });
  await drive.ok('navigate', { url: site.url });
});

test('a step by ref comes back with a target that outlasts the page, which the ref does not', async () => {
  await show(
    drive,
    site,
    '<button data-testid=a>A</button><button>B</button><button>C</button><button>C</button>',
  );
  const refs = (await drive.ok('snapshot')).elements.map(({ ref }) => ({ ref }));
  const replays: unknown[] = [];
  for (const target of refs)
    replays.push((await drive.run('act', { action: 'click', target })).replay.target);
  const button = (name, nth?) => ({ role: 'button', name, nth });
  expect(replays).toEqual([id('a'), button('B'), button('C', 0), button('C', 1)]);
  const checked = await drive.run('assert', {
    that: { not: { element: { target: refs[0], is: 'disabled' } } },
  });
  expect(checked.replay).toEqual({ that: { not: { element: { target: id('a'), is: 'disabled' } } } });
  expect(drive.app().gaps).toMatchObject([{ kind: 'missing-testid', missing: 'button "C"' }]);
  expect(drive.app().channels).not.toContain('testid');

  expect(await drive.fault('act', { action: 'click', target: { text: 'C' } })).toBe('ambiguous');
  await drive.ok('refresh');
  expect(await drive.fault('act', { action: 'click', target: refs[0] })).toBe('not_found');
});

test('fields are filled, typed in, chosen and submitted', async () => {
  await show(
    drive,
    site,
    `<form action=/ok><label>Name <input name=name value=old></label><input name=note data-testid=note value=x>
     <input type=date name=day data-testid=day><select name=size><option value=s>Small<option value=l>Large</select>
     <label><input type=checkbox name=gift>Gift</label><input type=checkbox name=news checked aria-label=News>
     <button>Save</button></form>`,
  );
  const name = { role: 'textbox', name: 'Name' };
  await drive.act('fill', name, { value: 'Zoë' });
  await drive.act('blur', name);
  await drive.act('type', name, { value: ' Ayx' });
  await drive.act('press', name, { key: 'Backspace' });
  await drive.act('clear', id('note'));
  await drive.act('fill', id('day'), { value: '2030-01-02' });
  await drive.act('select', { role: 'combobox' }, { value: 'Large' });
  await drive.act('check', { text: 'Gift' });
  await drive.act('check', { text: 'Gift' });
  await drive.act('uncheck', { role: 'checkbox', name: 'News' });
  await drive.act('focus', name);
  await drive.holds({ element: { target: name, is: 'focused', value: 'Zoë Ay' } });
  expect(await drive.fault('act', { action: 'select', target: { role: 'combobox' }, value: 'Huge' })).toBe(
    'action_failed',
  );
  expect(await drive.fault('act', { action: 'press', target: name, key: 'Control+Nope' })).toBe(
    'invalid_args',
  );
  const { url } = await drive.act('submit', name);
  expect(url).toBe(`${site.url}/ok?name=Zo%C3%AB+Ay&note=&day=2030-01-02&size=l&gift=on`);
  expect(drive.heard.urls.at(-1)).toBe(url);
});

test('the pointer reaches into frames, shadow trees and what is scrolled away', async () => {
  site.pages['/inner'] = `<button onclick="this.textContent='Framed!'">Inner</button>`;
  await show(
    drive,
    site,
    `<script>const log = (word) => (out.textContent += word + ' ')</script><p id=out></p>
     <p onmouseenter="log('hover')">Over</p><p ondblclick="log('twice')">Double</p>
     <p draggable=true>Card</p><p ondragover="event.preventDefault()" ondrop="log('dropped')">Column</p>
     <div><template shadowrootmode=open><button onclick="log('shadow')">Shaded</button></template></div>
     <div style="height:3000px"></div><iframe src=/inner></iframe><p data-testid=end>End</p>`,
  );
  await drive.act('hover', { text: 'Over' });
  await drive.act('dblclick', { text: 'Double' });
  await drive.act('drag', { text: 'Card' }, { to: { text: 'Column' } });
  await drive.act('click', { text: 'Shaded' });
  await drive.act('click', { role: 'button', name: 'Inner' });
  await drive.holds({ allOf: [says('hover twice dropped shadow'), says('Framed!'), says('Shaded')] });
  await drive.act('scrollIntoView', { text: 'Over' });
  expect((await drive.ok('inspect', { target: id('end') })).box.y).toBeGreaterThan(3000);
});

test('a control that is covered or missing is not clicked', async () => {
  await show(
    drive,
    site,
    `<button onclick="fetch('/covered')">Go</button><div style="position:fixed;inset:0"></div>`,
  );
  expect((await drive.run('act', { action: 'click', target: { text: 'Go' } })).error.detail).toMatch(
    /covered by a <div>/,
  );
  expect(await drive.fault('act', { action: 'click', target: id('none') })).toBe('not_found');
  expect(site.hits).not.toContain('GET /covered');
});

test('what cannot be told holds neither way, and a failed check records the gap that weakened it', async () => {
  await show(drive, site, '<p>Plain</p><p hidden>Unseen</p>');
  expect(await drive.fault('wait_for', { that: { state: { store: 'early' } }, timeoutMs: 0 })).toBe(
    'timeout',
  );
  expect(await failing(says('Unseen'))).toBe('check_failed');
  expect(await failing({ not: { text: { target: id('typo'), contains: 'x' } } })).toBe('check_failed');
  expect(await failing({ not: { element: { target: { ref: 'e999' } } } })).toBe('check_failed');
  expect(await failing({ not: { state: { store: 'user', equals: 1 } } })).toBe('check_failed');
  expect(await failing({ signal: { name: 'saved' } })).toBe('check_failed');
  expect(drive.app().gaps.map(({ missing }) => missing)).toEqual(['saved', 'user', 'button "C"']);

  await show(
    drive,
    site,
    `<script>muster.store('user', { getState: () => 1 }); muster.signal('saved'); muster.adapter('radix');
     muster.notApplicable('stable test ids', 'made up')</script>`,
  );
  expect(drive.app()).toMatchObject({
    gaps: [{ kind: 'missing-testid' }],
    closedGaps: expect.arrayContaining(['no-store-registered', 'no-signal-on-mutation']),
    adapters: ['radix'],
    notApplicable: ['stable test ids'],
  });
});

test('a request that has no answer yet lets no check pass for its absence or for a count', async () => {
  const answers = [];
  site.pages['/order'] = (response) => (answers.push(response) === 1 ? response.end() : undefined);
  await show(drive, site, `<script>fetch('/order').then(() => fetch('/order'))</script>`);
  await eventually(() => expect(answers).toHaveLength(2));
  await drive.holds({ net: { url: '/order' } });
  expect(await failing({ net: { url: '/order', count: 1 } })).toBe('check_failed');
  expect(await failing({ not: { net: { url: '/order', failed: true } } })).toBe('check_failed');
  answers[1].end();
  await drive.holds({ not: { net: { url: '/order', failed: true } } });
});

test('a store that is read only in part is not said to lack anything', async () => {
  await show(
    drive,
    site,
    `<script>muster.store('app', () => ({ rows: [...Array(6000).fill(0), 'last'], user: { token: 'abc' }, page: 'one' }))</script>`,
  );
  const lacks = (path, contains) => failing({ not: { state: { store: 'app', path, contains } } });
  expect([await lacks('rows', 'last'), await lacks('user', 'abc'), await lacks('page', 'two')]).toEqual([
    'check_failed',
    'check_failed',
    undefined,
  ]);
});

test('a view with no route and a value in no store are gaps, until they are seen', async () => {
  await show(
    drive,
    site,
    `<script>const cart = {}; muster.store('cart', () => cart)</script><button>Stay</button>
     <button onclick="cart.total = 3; location.hash = 'paid'">Move</button>`,
  );
  const that = { allOf: [{ route: { contains: '#paid' } }, { state: { store: 'cart', path: 'total' } }] };
  const kinds = () =>
    drive
      .app()
      .gaps.map(({ kind }) => kind)
      .toSorted();
  await drive.act('click', { text: 'Stay' });
  await failing(that);
  expect(kinds()).toEqual(['missing-testid', 'no-route-signal', 'undeclared-change']);
  await drive.act('click', { text: 'Move' });
  await drive.holds(that);
  expect(kinds()).toEqual(['missing-testid']);
});

test('dialogs, popups and downloads are dealt with and reported', async () => {
  site.pages['/file'] = (response) =>
    response.writeHead(200, { 'content-disposition': 'attachment; filename=a.csv' }).end('1');
  await show(
    drive,
    site,
    `<button onclick="alert('Hi'); out.textContent = confirm('Go on?') + ' ' + prompt('Name')">Ask</button>
     <a href=/ok?popup target=_blank>Pop</a> <a href=/file>Fetch</a><p id=out></p>`,
  );
  expect((await drive.act('click', { text: 'Ask' })).notes).toHaveLength(3);
  await drive.holds(says('true null'));
  expect((await drive.act('click', { text: 'Pop' })).notes).toEqual([expect.stringContaining('/ok?popup')]);
  const results = [await drive.act('click', { text: 'Fetch' }), await drive.holds({ settled: {} })];
  expect(JSON.stringify(results)).toContain('a.csv was not saved');
});

test('a page that hangs fails the step once, and can be used again', async () => {
  await show(drive, site, `<button onclick="console.log('spun'); for (;;);">Spin</button>`);
  expect(await drive.fault('act', { action: 'click', target: { text: 'Spin' } })).toBe('timeout');
  expect((await drive.ok('console', { contains: 'spun' })).lines).toHaveLength(1);
  await drive.holds(says('Spin'));
});

test('results and logs are bounded', async () => {
  await show(
    drive,
    site,
    `${'<button>Many words here</button>'.repeat(600)}<script>for (let i = 0; i < 2100; i++) console.log('line', { i });
     const loop = { big: Array(9000).fill('x'.repeat(100)) }; muster.store('loop', () => Object.assign(loop, { loop }))</script>`,
  );
  const { elements, omitted, text } = await drive.ok('snapshot');
  expect([elements.length, omitted, text.length]).toEqual([200, 400, 8000]);
  expect((await drive.ok('console', { limit: 1 })).lines).toEqual([{ level: 'log', text: 'line {i: 2099}' }]);
  expect(JSON.stringify(await drive.ok('state')).length).toBeLessThan(110_000);
  expect(await failing({ not: { console: { contains: 'spun' } } })).toBe('check_failed');
});

test('with record, there are pictures', async () => {
  for (const jpeg of [(await drive.ok('screenshot')).jpeg, await drive.page.frame()]) {
    expect(Buffer.from(jpeg, 'base64').toString('hex', 0, 3)).toBe('ffd8ff');
  }
});

test('bad calls fail by name', async () => {
  expect(await drive.fault('teleport')).toBe('unknown_tool');
  expect(await drive.fault('act', { action: 'fill', target: id('a') })).toBe('invalid_args');
  expect(await drive.fault('assert', { that: { text: {} } })).toBe('invalid_args');
});

test('closing cuts a running step short', async () => {
  await show(drive, site, 'Last');
  const waiting = drive.fault('navigate', { url: '/never' });
  await eventually(() => expect(site.hits).toContain('GET /never'));
  await drive.page.close();
  expect([await waiting, await drive.fault('snapshot')]).toEqual(['interrupted', 'page_gone']);
});
