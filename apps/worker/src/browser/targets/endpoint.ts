import { once } from 'node:events';
import type { ConnectOverCDPTransport } from 'playwright-core';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { connectionTo, type Connection } from './connection.js';

const ANSWER_TIMEOUT_MS = 2000;
const ATTACH_TIMEOUT_MS = 15_000;

const Version = z.object({ webSocketDebuggerUrl: z.string() });
const Tab = z.object({ id: z.string(), type: z.string(), url: z.string() });
export type Tab = z.infer<typeof Tab>;

/** The debugging endpoint of a person's own browser. */
export class Endpoint {
  constructor(private readonly address: string) {}

  async answers(): Promise<boolean> {
    return Version.safeParse(await this.read('version').catch(() => undefined)).success;
  }

  /** Most recently used first. Listing them attaches to none. */
  async tabs(): Promise<Tab[]> {
    return z
      .array(Tab)
      .parse(await this.read('list'))
      .filter(({ type }) => type === 'page');
  }

  async openBlank(): Promise<Tab> {
    return Tab.parse(await this.read('new?about:blank', 'PUT'));
  }

  async close({ id }: Tab): Promise<void> {
    await this.ask(`close/${id}`);
  }

  async isVisible({ id }: Tab): Promise<boolean> {
    const socket = this.socket(`/devtools/page/${id}`);
    try {
      const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
      await once(socket, 'open', { signal });
      const params = { expression: 'document.visibilityState' };
      socket.send(JSON.stringify({ id: 1, method: 'Runtime.evaluate', params }));
      return String((await once(socket, 'message', { signal }))[0]).includes('"visible"');
    } catch {
      return false;
    } finally {
      socket.terminate();
    }
  }

  async attach({ id }: Tab): Promise<Connection> {
    const { chromium } = await import('playwright-core');
    const { webSocketDebuggerUrl } = Version.parse(await this.read('version'));
    // A tab in the background is frozen or draws nothing, and the person would not see its HUD.
    await this.ask(`activate/${id}`);
    const socket = this.socket(new URL(webSocketDebuggerUrl).pathname);
    try {
      await once(socket, 'open');
      const options = { noDefaults: true, timeout: ATTACH_TIMEOUT_MS };
      const browser = await chromium.connectOverCDP(oneTabTransport(socket, id), options);
      const context = browser.contexts()[0]!;
      const page = context.pages()[0] ?? (await context.waitForEvent('page', { timeout: ATTACH_TIMEOUT_MS }));
      return await connectionTo(browser, page, 'tab');
    } catch (error) {
      socket.terminate();
      throw error;
    }
  }

  private socket(path: string): WebSocket {
    const url = new URL(path, this.address.replace(/^http/, 'ws'));
    // An error is followed by a close, which is where it is dealt with.
    return new WebSocket(url, { handshakeTimeout: ANSWER_TIMEOUT_MS }).on('error', () => undefined);
  }

  private ask(path: string, method = 'GET'): Promise<Response> {
    const url = new URL(`/json/${path}`, this.address.replace(/^ws/, 'http'));
    const ms = path === 'version' ? ANSWER_TIMEOUT_MS : ATTACH_TIMEOUT_MS;
    return fetch(url, { method, redirect: 'error', signal: AbortSignal.timeout(ms) });
  }

  private async read(path: string, method?: string): Promise<unknown> {
    return (await this.ask(path, method)).json();
  }
}

/** Playwright would attach to every tab, read its traffic and dismiss its dialogs. Through this it gets one. */
function oneTabTransport(socket: WebSocket, targetId: string): ConnectOverCDPTransport {
  const transport: ConnectOverCDPTransport = {
    send(message: { id?: number; method?: string; sessionId?: string }) {
      const attachesAll = message.method === 'Target.setAutoAttach' && !message.sessionId;
      const attachOne = {
        id: message.id,
        method: 'Target.attachToTarget',
        params: { targetId, flatten: true },
      };
      socket.send(JSON.stringify(attachesAll ? attachOne : message));
    },
    close: () => socket.terminate(),
  };
  // One message a turn, as Playwright's own transport has it: an answer's handlers run before the next event.
  socket.on('message', (data: Buffer) =>
    setImmediate(() => transport.onmessage?.(JSON.parse(String(data)) as object)),
  );
  socket.on('close', () => setImmediate(() => transport.onclose?.()));
  return transport;
}
