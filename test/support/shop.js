import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach } from '@jest/globals';
import { startSampleApp } from './sample-app/index.js';

export const click = (name) => ({
  tool: 'browser.act',
  args: { action: 'click', target: { role: 'button', name } },
});
export const totalIs = (total) => ({
  tool: 'browser.assert',
  args: { that: { text: { target: { testId: 'total' }, equals: `Total: ${total}` } }, timeoutMs: 1500 },
});
export const planOf = (...steps) => JSON.stringify({ name: 'The cart adds up', steps });

export const ADD = click('Add to cart');
export const CART = planOf(ADD, totalIs(3));

/** The sample app's files, with its bug. */
export function shopFiles() {
  const dir = new URL('sample-app/', import.meta.url);
  return Object.fromEntries(readdirSync(dir).map((name) => [name, readFileSync(new URL(name, dir), 'utf8')]));
}

/** The sample app for a test file, mended and with no clicks at the start of each test. */
export function useShop() {
  const shop = {};
  beforeAll(async () => {
    shop.app = await startSampleApp({ onClick: () => shop.onClick?.() });
    shop.url = shop.app.url;
  });
  beforeEach(() => {
    shop.onClick = undefined;
    Object.assign(shop.app, { clicks: 0, deletions: 0 }).setBuggy(false);
  });
  afterAll(() => shop.app.stop());
  return shop;
}
