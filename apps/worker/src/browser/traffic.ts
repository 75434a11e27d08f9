import type { CDPSession } from 'playwright-core';
import type { PredicateLeaves } from '#protocol';
import { isSecretName, type Secrets } from './guards/secrets.js';
import { Log } from './log.js';

/** Cookies such as theme=dark are no secret, and blanking "dark" everywhere would spoil results. */
const MIN_TOKEN_CHARACTERS = 8;
const MAX_URL = 10_000;

export interface Exchange {
  method: string;
  url: string;
  type?: string;
  status?: number;
  failure?: string;
}

export function isLike(exchange: Exchange, { url, method, status, failed }: PredicateLeaves['net']): boolean {
  const hasFailed = exchange.status === undefined ? exchange.failure !== undefined : exchange.status >= 400;
  return (
    exchange.url.includes(url ?? '') &&
    (method === undefined || exchange.method === method.toUpperCase()) &&
    (status === undefined || exchange.status === status) &&
    (failed === undefined || hasFailed === failed)
  );
}

/** The page's requests. Of their headers it keeps only what has to be blanked elsewhere. */
export class Traffic {
  readonly log = new Log<Exchange>();
  private readonly open = new Map<string, { exchange: Exchange; loaderId: string; frameId?: string }>();
  private movedAt = 0;

  constructor(
    private readonly cdp: CDPSession,
    private readonly secrets: Secrets,
  ) {}

  /** `mayRead` says whether the document that makes a request is one of the drive's. */
  async start(mayRead: (documentUrl: string) => boolean): Promise<void> {
    const { cdp, open } = this;
    cdp.on('Network.requestWillBeSent', (event) => {
      const { requestId, request, loaderId, frameId } = event;
      this.end(requestId, { status: event.redirectResponse?.status });
      if (!mayRead(event.documentURL) || !/^https?:/.test(request.url)) return;
      for (const [name, value] of Object.entries(request.headers)) {
        if (isSecretName(name)) this.addToken(value.replace(/^\w+ /, ''));
      }
      const exchange = { method: request.method, url: request.url.slice(0, MAX_URL), type: event.type };
      this.log.add(exchange);
      open.set(requestId, { exchange, loaderId, frameId });
    });
    cdp.on('Network.responseReceived', ({ requestId, response, type }) => {
      Object.assign(open.get(requestId)?.exchange ?? {}, { status: response.status });
      // A stream of events stays open for good, and a worker's script ends out of sight.
      if (response.mimeType === 'text/event-stream' || type !== 'Document') this.end(requestId, {});
    });
    cdp.on('Network.loadingFinished', ({ requestId }) => this.end(requestId, {}));
    cdp.on('Network.loadingFailed', ({ requestId, errorText }) =>
      this.end(requestId, { failure: errorText }),
    );
    // No end is reported for the requests of a document that has gone.
    cdp.on('Page.frameNavigated', ({ frame }) => {
      for (const [id, { loaderId }] of open)
        if (!frame.parentId && loaderId !== frame.loaderId) open.delete(id);
    });
    cdp.on('Page.frameDetached', ({ frameId }) => {
      for (const [id, request] of open) if (request.frameId === frameId) open.delete(id);
    });
    await cdp.send('Network.enable');
  }

  /** Null while a request is open. */
  quietFor(): number | null {
    return this.open.size > 0 ? null : Date.now() - this.movedAt;
  }

  /** Those that have no answer yet, and may still get one. */
  unanswered(): Exchange[] {
    return [...this.open.values()].flatMap(({ exchange }) => (exchange.status === undefined ? exchange : []));
  }

  async learnCookies(): Promise<void> {
    for (const { value } of (await this.cdp.send('Network.getCookies')).cookies) this.addToken(value);
  }

  private addToken(value: string): void {
    if (value.length >= MIN_TOKEN_CHARACTERS) this.secrets.addToken(value);
  }

  private end(requestId: string, outcome: Partial<Exchange>): void {
    const request = this.open.get(requestId);
    if (!request) return;
    Object.assign(request.exchange, outcome);
    this.open.delete(requestId);
    this.movedAt = Date.now();
  }
}
