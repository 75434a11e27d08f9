import { expect } from '@jest/globals';

/** Opens a page, with shorthands for its tools. */
export async function openDrive(browsers, url, request = {}) {
  const heard = { urls: [], stops: 0 };
  const page = await browsers.open({
    target: 'headless',
    url,
    navigates: true,
    origins: [new URL(url).origin],
    hud: 'shown',
    goal: 'Try the page',
    record: false,
    dangerWords: [],
    onUrl: (address) => heard.urls.push(address),
    onStop: () => (heard.stops += 1),
    ...request,
  });
  const run = (tool, args = {}, isConfirmed = false) =>
    page.run({ tool: `browser.${tool}`, args }, isConfirmed);
  async function ok(tool, args) {
    const { error, result } = await run(tool, args);
    expect(error).toBeUndefined();
    return result;
  }
  return {
    page,
    heard,
    run,
    ok,
    act: (action, target, rest) => ok('act', { action, target, ...rest }),
    holds: (that) => ok('assert', { that, timeoutMs: 10_000 }),
    fault: async (tool, args) => (await run(tool, args)).error?.code,
    app: () => page.sightings().apps[0],
  };
}

/** Serves `html` at a new path of the site, and goes there. */
export function show(drive, site, html) {
  const url = `/page-${Object.keys(site.pages).length}`;
  site.pages[url] = html;
  return drive.ok('navigate', { url });
}
