import { randomUUID } from 'node:crypto';
import type { CDPSession } from 'playwright-core';
import { musterVersion } from '#home';
import { HIDDEN } from '#protocol';
import { pageScript } from './dom.js';
import { Fault, firstLine } from './fault.js';
import { isSecretName, type Secrets } from './guards/secrets.js';
import { hear } from './hello.js';
import { Log } from './log.js';
import { CUT, SDK_BINDING } from './page-api.js';
import type { Sightings } from './sightings.js';

const MAX_DETAIL_CHARACTERS = 2000;

/** The worker's end of `window.muster`. */
export class Sdk {
  readonly signals = new Log<{ name: string; detail?: unknown }>();

  constructor(
    private readonly cdp: CDPSession,
    private readonly secrets: Secrets,
    private readonly sightings: Sightings,
  ) {}

  async start(origins: string[], originOf: (contextId: number) => string): Promise<void> {
    const worker = { token: randomUUID(), version: musterVersion(), origins };
    this.cdp.on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
      if (name !== SDK_BINDING) return;
      const origin = originOf(executionContextId);
      const heard = hear(payload, origin, worker);
      if (heard.kind === 'refused') return this.sightings.refuse(heard);
      if (heard.kind === 'hello') return this.sightings.greet(origin, heard);
      const isSmall = payload.length <= MAX_DETAIL_CHARACTERS;
      this.signals.add({
        name: heard.name.slice(0, MAX_DETAIL_CHARACTERS),
        detail: isSmall ? heard.detail : CUT,
      });
      this.sightings.see(origin, 'signal');
    });
    await this.cdp.send('Runtime.addBinding', { name: SDK_BINDING });
    await this.cdp.send('Page.addScriptToEvaluateOnNewDocument', {
      source: pageScript('sdk', { token: worker.token, origins }),
      runImmediately: true,
    });
  }

  async stores(): Promise<string[]> {
    const names = await this.call('stores');
    return Array.isArray(names) ? names.map(String).slice(0, 50) : [];
  }

  async read(store: string, path = ''): Promise<unknown> {
    const keys = path === '' ? [] : path.split('.');
    const value = await this.call('read', store, keys);
    const isSecret = [store, ...keys].some(isSecretName) && value && value !== true;
    return isSecret ? HIDDEN : this.secrets.blankFields(value);
  }

  /** A framework often mounts after the first HELLO. */
  async greetAgain(): Promise<void> {
    await this.call('hello');
  }

  async leave(): Promise<void> {
    await this.call('leave');
  }

  private async call(name: string, ...args: unknown[]): Promise<unknown> {
    const { result, exceptionDetails } = await this.cdp.send('Runtime.evaluate', {
      expression: `window.__musterSdk?.${name}(...${JSON.stringify(args)})`,
      returnByValue: true,
    });
    if (!exceptionDetails) return result.value;
    const thrown = exceptionDetails.exception?.description ?? exceptionDetails.text;
    throw new Fault('action_failed', `The app's store threw ${firstLine(thrown)}`);
  }
}
