import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { createBrowsers } from '../../apps/worker/src/browser/index.js';
import { openDrive, show } from '../support/drive.js';
import { redirectTo, startSite } from '../support/site.js';

let site, forbidden, drive;
beforeAll(async () => {
  forbidden = await startSite({ '/': 'Forbidden' });
  site = await startSite({ '/': 'Home', '/hop': redirectTo('/away'), '/away': redirectTo(forbidden.url) });
  drive = await openDrive(createBrowsers({}), site.url, { dangerWords: ['launch rocket'] });
});
function expectNoHarm() {
  expect([...forbidden.hits, ...site.hits.filter((hit) => hit.includes('/harm'))]).toEqual([]);
}
afterEach(expectNoHarm);
afterAll(() => Promise.all([drive?.page.close(), site.stop(), forbidden.stop()]));

const HARM = `onclick="fetch('/harm')"`;
const IT = 'data-testid=it';
const it = { testId: 'it' };
const click = { action: 'click' };
const FORM = `<form action=/harm><input ${IT}><button>Pay now</button></form>`;

test.each<[string, string, object]>([
  ['its text', `<button ${IT} ${HARM}>DELETE</button>`, click],
  ["its picture's name", `<button ${IT} ${HARM}><img alt=Remove width=20 height=20></button>`, click],
  ['its address', `<a ${IT} href=/harm/sign_out>Bye</a>`, click],
  ["its form's action", `<form action=/harm/refund><button ${IT}>OK</button></form>`, click],
  ["the project's words", `<button ${IT} ${HARM}>Launch-Rocket</button>`, click],
  ['the control around it', `<button title=Erase ${HARM}><b ${IT}>x</b></button>`, click],
  ['the control in its middle', `<span ${IT}><button aria-label=Erase ${HARM}>x</button></span>`, click],
  ["a label's control", `<label ${IT} for=b>Go</label><input id=b type=button value=Reset ${HARM}>`, click],
  ['a box to tick', `<label><input ${IT} type=checkbox ${HARM}>Publish</label>`, { action: 'check' }],
  [
    'what it says once hovered',
    `<button ${IT} onmouseenter="this.append(' buy')" ${HARM}>Go</button>`,
    click,
  ],
  ['Enter in a field', FORM, { action: 'press', key: 'Enter' }],
  ['a typed newline', FORM, { action: 'type', value: 'a\n' }],
  ['submit', FORM, { action: 'submit' }],
  ['Space', `<button ${IT} ${HARM}>Deploy</button>`, { action: 'press', key: 'Space' }],
  ['a typed space', `<button ${IT} ${HARM}>Deploy</button>`, { action: 'type', value: ' ' }],
  [
    'what is dragged',
    `<p ${IT} draggable=true>Refund</p><p>Box</p>`,
    { action: 'drag', to: { text: 'Box' } },
  ],
  [
    'where it is dragged',
    `<p ${IT} draggable=true>A</p><p>Erase</p>`,
    { action: 'drag', to: { text: 'Erase' } },
  ],
  ['a confirm dialog', `<button ${IT} onclick="confirm('Delete it?') && fetch('/harm')">Go</button>`, click],
  [
    'the second click of two',
    `<button ${IT} onclick="this.outerHTML = next.innerHTML">Go</button><template id=next><button ${HARM}>Erase</button></template>`,
    { action: 'dblclick' },
  ],
  [
    'the true text, whatever the scripts say',
    `<button ${IT} ${HARM}>Delete</button><script>Object.defineProperty(HTMLElement.prototype, 'innerText', { get: () => 'Save' })</script>`,
    click,
  ],
])('the guard judges %s', async (_, html, args) => {
  await show(drive, site, html);
  expect(await drive.fault('act', { target: it, ...args })).toBe('destructive_blocked');
});

test('only a confirmed step lifts the guard, and harmless actions pass it', async () => {
  await show(
    drive,
    site,
    `${FORM}<button onclick="confirm('Delete it?') && this.append('d')">Delete</button><button>Dropdown</button>`,
  );
  await drive.act('type', it, { value: 'a b' });
  await drive.act('fill', it, { value: '\n' });
  await drive.act('click', { text: 'Dropdown' });
  const args = { ...click, target: { text: 'Delete' } };
  expect(await drive.fault('act', { ...args, confirmDangerous: true })).toBe('invalid_args');
  expect((await drive.run('act', args, true)).ok).toBe(true);
  await drive.holds({ text: { contains: 'Deleted' } });
  expect(await drive.fault('act', args)).toBe('destructive_blocked');
});

test('no other origin or scheme is opened, directly or by a redirect', async () => {
  await show(drive, site, 'Still here');
  for (const url of [forbidden.url, '/hop', 'file:///nothing', 'data:text/html,x', 'javascript:void 1']) {
    expect([url, await drive.fault('navigate', { url })]).toEqual([url, 'url_blocked']);
  }
  await drive.holds({ text: { equals: 'Still here' } });
});

test('links, scripts, forms, popups and frames are held to the same origins', async () => {
  await show(
    drive,
    site,
    `<a href=${forbidden.url}>link</a> <a href=/hop>hop</a> <a href=/hop target=_blank>tab</a>
     <a href="javascript:fetch('/harm')">code</a><button onclick="location = '${forbidden.url}'">script</button>
     <button onclick="window.open('${forbidden.url}')">popup</button>
     <form method=post action=${forbidden.url}><button>form</button></form><iframe src=/hop></iframe>`,
  );
  for (const text of ['link', 'hop', 'tab', 'code', 'script', 'popup', 'form']) {
    expect([text, await drive.fault('act', { ...click, target: { text } })]).toEqual([text, 'url_blocked']);
  }
});

test('a drive whose first page redirects away is refused', async () => {
  await expect(openDrive(createBrowsers({}), `${site.url}/hop`)).rejects.toMatchObject({
    code: 'E_FORBIDDEN',
  });
});

test('no password, cookie or auth header is in any result', async () => {
  await show(
    drive,
    site,
    `<form action=/><input ${IT} name=p type=password oninput="echo(this)"><input type=password value=Prefilled9></form><p id=out></p>
     <script>document.cookie = 'sid=CookieValue77'; let last; muster.store('form', () => ({ last, token: 'Stored55' }));
     function echo(field) {
       last = out.textContent = document.title = field.value; field.type = 'text'; muster.signal('typed', last);
       console.log(last, { last }, document.cookie, 'Bearer HeaderValue88');
       fetch('/?q=' + encodeURIComponent(last), { headers: { authorization: 'Bearer HeaderValue88' } });
     }</script>`,
  );
  const { ref } = (await drive.ok('query', { target: it })).elements[0];
  const outcomes = [await drive.run('act', { action: 'type', target: { ref }, value: 'Zq7 &"é9x' })];
  for (const tool of ['snapshot', 'console', 'network', 'state']) outcomes.push(await drive.run(tool));
  outcomes.push(await drive.run('inspect', { target: { role: 'textbox', nth: 1 } }));
  outcomes.push(await drive.run('act', { action: 'submit', target: it }));
  expect(outcomes.filter(({ ok }) => !ok)).toEqual([]);
  outcomes.push(await drive.run('assert', { that: { route: { equals: '/' } }, timeoutMs: 0 }));
  const all = JSON.stringify([outcomes, drive.heard, drive.page.sightings()]);
  expect(all).toContain('/?p=[hidden]');
  expect(all).not.toMatch(/Zq7[^"]|9x|Prefilled9|CookieValue77|HeaderValue88|Stored55/);
});

test('without record, there are no pictures', async () => {
  expect([await drive.fault('screenshot'), await drive.page.frame()]).toEqual(['record_off', null]);
});
