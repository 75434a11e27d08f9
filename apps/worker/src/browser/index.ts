import { Refusal } from '#protocol';
import type { BrowserOptions, Browsers } from './contract.js';

export function createBrowsers(_options: BrowserOptions): Browsers {
  const refuse = (): Promise<never> =>
    Promise.reject(new Refusal('E_UNAVAILABLE', 'This worker drives no browser.', 'Update it.'));
  return { targets: () => Promise.resolve([]), open: refuse, wake: refuse };
}
