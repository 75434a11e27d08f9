import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { chromium } from 'playwright-core';
import which from 'which';
import { createBrowsers } from '../../apps/worker/src/browser/index.js';
import { openDrive, show } from '../support/drive.js';
import { redirectTo, startSite } from '../support/site.js';
import { eventually } from '../support/eventually.js';

const scratch = mkdtempSync(join(tmpdir(), 'muster-browser-'));
let site, other;
beforeAll(async () => {
  other = await startSite({ '/': 'Private' });
  site = await startSite({ '/': '<button>Go</button>', '/away': redirectTo(`${other.url}/leak`) });
});
afterAll(async () => {
  await Promise.all([site.stop(), other.stop()]);
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

test('nothing is offered that does not answer, and a tab never falls back', async () => {
  const browsers = createBrowsers({ browser: join(scratch, 'none'), debugUrl: site.url });
  expect(await browsers.targets()).toEqual([]);
  await expect(openDrive(browsers, site.url)).rejects.toThrow('does not run');
  const tab = openDrive(createBrowsers({ debugUrl: site.url }), site.url, { target: 'tab' });
  await expect(tab).rejects.toThrow('No browser answers');
});

/** A browser that knows its version, and otherwise fails with these words. */
function brokenBrowser(name, words) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n[ "$1" = --version ] && exit\necho '${words}' >&2\nexit 1\n`, {
    mode: 0o755,
  });
  return path;
}

test.each([
  [
    'No usable sandbox!',
    { message: expect.stringContaining('its sandbox'), fix: expect.stringContaining('chromium-sandbox') },
  ],
  [
    'libnss3.so is missing',
    { message: expect.stringContaining('libnss3.so'), fix: expect.stringContaining('by hand') },
  ],
])('a browser that dies saying "%s" is refused with its own cause and fix', async (words, refusal) => {
  const browsers = createBrowsers({ browser: brokenBrowser('broken', words) });
  await expect(openDrive(browsers, site.url)).rejects.toMatchObject(refusal);
});

test("Chrome is found in a Mac's application folder, which is not on PATH", () => {
  brokenBrowser('Applications/Google Chrome.app/Contents/MacOS/Google Chrome', '');
  const script = `console.log(await (await import('./dist/apps/worker/src/browser/targets/program.js')).findBrowser())`;
  const found = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    env: { HOME: scratch, PATH: scratch },
  });
  expect(String(found)).toContain('/Applications/Google Chrome.app/');
});

// Chromium draws on an X display only there.
if (process.platform === 'linux') {
  test('headed has a window while a display answers, and then falls back', async () => {
    const browsers = createBrowsers({});
    site.pages['/agent'] = (response, request) => response.end(request.headers['user-agent']);
    async function visit() {
      const { page, ok } = await openDrive(browsers, `${site.url}/agent`, { target: 'headed' });
      const { text } = await ok('snapshot').finally(() => page.close());
      return [await browsers.targets(), page.applied.target, text.includes('Headless'), page.ignored];
    }
    const xvfb = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    try {
      process.env.WAYLAND_DISPLAY = '';
      process.env.DISPLAY = `:${parseInt(String(await once(xvfb.stdout, 'data')))}`;
      expect(await visit()).toEqual([['headless', 'headed'], 'headed', false, []]);
    } finally {
      xvfb.kill();
    }
    await once(xvfb, 'exit');
    expect(await visit()).toMatchObject([
      ['headless'],
      'headless',
      true,
      [{ field: 'target', reason: 'unavailable' }],
    ]);
  });
}

test('probing loads no Playwright, a drive takes no signal, and its browser dies with a killed worker', async () => {
  const script = `
    import { createRequire } from 'node:module';
    import { createBrowsers } from './dist/apps/worker/src/browser/index.js';
    const isLoaded = () => Object.keys(createRequire(process.cwd()).cache).some((file) => file.includes('playwright'));
    const browsers = createBrowsers({});
    await browsers.targets();
    const before = isLoaded();
    const url = '${site.url}';
    await browsers.open({ target: 'headless', url, origins: [url], hud: 'shown', goal: '', onUrl() {} });
    console.log(JSON.stringify([before, isLoaded(), process.eventNames().filter((name) => /^SIG(INT|TERM|HUP)/.test(String(name)))]));`;
  const worker = spawn(process.execPath, ['--input-type=module', '-e', script], {
    env: { ...process.env, TMPDIR: scratch },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const processes = () =>
    String(execFileSync('ps', ['-Aww', '-o', 'args']))
      .split('\n')
      .filter((line) => line.includes(`${scratch}/playwright`));
  try {
    expect(JSON.parse(String(await once(worker.stdout, 'data')))).toEqual([false, true, []]);
    expect(processes()).not.toEqual([]);
  } finally {
    worker.kill('SIGKILL');
  }
  await eventually(() => expect(processes()).toEqual([]));
});

describe("a person's browser", () => {
  let person, browsers, tab, elsewhere;
  const attach = (request = {}) =>
    openDrive(browsers, site.url, { target: 'tab', navigates: false, ...request });
  beforeAll(async () => {
    const profile = join(scratch, 'profile');
    const args = ['--remote-debugging-port=0', '--disable-quic'];
    const viewport = { width: 800, height: 600 };
    person = await chromium.launchPersistentContext(profile, {
      executablePath: which.sync('chromium'),
      args,
      viewport,
    });
    const port = await eventually(() => parseInt(readFileSync(join(profile, 'DevToolsActivePort'), 'utf8')));
    browsers = createBrowsers({ debugUrl: `http://127.0.0.1:${port}` });
    [tab, elsewhere] = [person.pages()[0], await person.newPage()];
    await tab.goto(`${site.url}/?mine`);
    await elsewhere.goto(other.url);
  });
  afterAll(() => person?.close());

  test("the app's tab is driven where it is, the others are let be, and closing leaves no trace", async () => {
    expect(await browsers.targets()).toContain('tab');
    const before = await tab.content();
    const drive = await attach();
    expect(drive.page.applied).toMatchObject({
      target: 'tab',
      url: `${site.url}/?mine`,
      sessionId: expect.any(String),
    });
    await drive.act('click', { text: 'Go' });
    expect(await drive.fault('navigate', { url: '/away' })).toBe('url_blocked');
    await elsewhere.goto(`${other.url}/?free`);
    const dialog = elsewhere.waitForEvent('dialog');
    const answer = elsewhere.evaluate('confirm("Mine?")');
    const asked = await dialog;
    expect(JSON.stringify(await drive.ok('network'))).not.toContain('free');
    await asked.accept();
    expect([await answer, await elsewhere.evaluate('typeof muster')]).toEqual([true, 'undefined']);

    expect(await tab.content()).not.toBe(before);
    await drive.page.close();
    expect([await tab.content(), await tab.evaluate('typeof muster')]).toEqual([before, 'undefined']);
    await tab.goto(other.url);
    await tab.goto(site.url);
  });

  test('its popups and frames are held to the origins too', async () => {
    const drive = await attach();
    await show(
      drive,
      site,
      '<a href=/away target=_blank>Tab</a><button onclick="window.open(`/away`)">Popup</button><iframe src=/away></iframe>',
    );
    for (const text of ['Tab', 'Popup']) {
      expect(await drive.fault('act', { action: 'click', target: { text } })).toBe('url_blocked');
    }
    await drive.page.close();
    expect(other.hits).not.toContain('GET /leak');
    await eventually(() => expect(person.pages()).toHaveLength(2));
  });

  test('Stop works for a person under a strict policy and a modal dialog, and never for the drive', async () => {
    site.pages['/strict'] = (response) =>
      response
        .writeHead(200, {
          'content-type': 'text/html',
          'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'",
        })
        .end('<!doctype html><button id=b>Corner</button><dialog id=d>Modal</dialog>');
    const drive = await attach({ url: `${site.url}/strict`, navigates: true, goal: '<img src=/markup> Aim' });
    const pressStop = async () => (await tab.mouse.click(746, 560), drive.ok('snapshot'));
    const snapshot = await pressStop();
    expect(drive.heard.stops).toBe(1);
    expect(JSON.stringify(snapshot)).not.toMatch(/Stop|Aim/);
    expect((await drive.ok('query', { target: { role: 'button' } })).count).toBe(1);

    await drive.ok('hud', { state: 'hidden' });
    await pressStop();
    await drive.ok('hud', { state: 'shown' });
    await tab.evaluate('d.showModal()');
    await pressStop();
    expect(drive.heard.stops).toBe(2);

    await tab.evaluate(`d.close(); b.style.cssText = 'position: fixed; left: 726px; top: 550px; width: 40px; padding: 0; overflow: hidden';
      b.onclick = () => b.append('ed'); 0`);
    await drive.act('click', { text: 'Corner' });
    await drive.holds({ text: { contains: 'Cornered' } });
    expect(drive.heard.stops).toBe(2);

    await drive.ok('hud', { state: 'removed' });
    expect(await tab.locator('muster-hud').count()).toBe(0);
    expect(await drive.fault('hud', { state: 'shown' })).toBe('action_failed');
    await drive.ok('refresh');
    expect(await tab.locator('muster-hud').count()).toBe(1);
    await drive.page.close();
  });

  test('each HELLO failure is named', async () => {
    site.pages['/framed'] = `<iframe src=${other.url}></iframe>`;
    await tab.goto(`${site.url}/framed`);
    const drive = await attach();
    const failure = () => drive.page.sightings().helloFailure;
    expect(failure().reason).toMatch(/^port/);
    expect((await drive.ok('snapshot')).text).toBe('');
    await show(drive, site, `<script>__musterSend('{"kind":"hello"}')</script>`);
    expect(failure().reason).toMatch(/^token/);
    await show(drive, site, `<meta name=muster-app content='{"protocol":99,"version":"9.0.0"}'>`);
    expect(failure().reason).toMatch(/^protocol/);
    await show(drive, site, `<meta name=muster-app content='{"protocol":1,"version":"9.0.0"}'>`);
    expect(failure()).toMatchObject({ reason: expect.stringMatching(/^version skew/), sdkVersion: '9.0.0' });
    await tab.close();
    await eventually(async () => expect(await drive.fault('snapshot')).toBe('page_gone'));
    await drive.page.close();
  });

  test('wake opens an app once, and follows no redirect away from it', async () => {
    const fresh = await startSite({ '/': 'Fresh', '/away': redirectTo(`${other.url}/leak`) });
    try {
      await expect(browsers.wake(`${fresh.url}/away`)).rejects.toMatchObject({ code: 'E_FORBIDDEN' });
      await browsers.wake(fresh.url);
      await browsers.wake(fresh.url);
      expect(fresh.hits).toEqual(['GET /away', 'GET /']);
      expect(other.hits).not.toContain('GET /leak');
    } finally {
      await fresh.stop();
    }
  });
});
