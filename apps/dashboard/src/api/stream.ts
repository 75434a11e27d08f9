import type { StreamMessage, StreamRequest } from '#protocol';
import { api, openSocket, queries } from './client.js';
import { Store } from './store.js';

const RETRY_MS = { first: 200, most: 3000 };

/** A browser does not tell of a dead line, as after a phone's sleep, so the page has to ask. */
const PING_MS = 5000;

interface Feed {
  /** Asked again on each new connection, so it must resume from where the feed has got to. */
  request(): StreamRequest;
  hear(message: StreamMessage): void;
}

/** The page's one connection to `/v1/stream`. It reconnects by itself. */
class Stream {
  readonly state = new Store<'connecting' | 'live' | 'away'>(() =>
    this.isOpen ? 'live' : this.failures > 0 ? 'away' : 'connecting',
  );

  private readonly feeds = new Set<Feed>();
  private socket: WebSocket | undefined;
  private failures = 0;
  private isSilent = false;

  /** Returns what ends the feed. */
  add(feed: Feed, farewell?: StreamRequest): () => void {
    this.feeds.add(feed);
    if (!this.socket) this.start();
    this.send(feed.request());
    return () => {
      this.feeds.delete(feed);
      if (farewell) this.send(farewell);
    };
  }

  private get isOpen(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  private send(request: StreamRequest): void {
    if (this.isOpen) this.socket!.send(JSON.stringify(request));
  }

  private start(): void {
    setInterval(() => {
      if (this.isSilent && this.socket?.onclose) return this.drop();
      this.isSilent = true;
      this.send({ event: 'ping' });
    }, PING_MS);
    this.connect();
  }

  private connect(): void {
    const socket = (this.socket = openSocket('/v1/stream'));
    this.isSilent = false;
    socket.onopen = () => {
      if (this.failures > 0) void queries.invalidateQueries();
      this.failures = 0;
      for (const feed of this.feeds) this.send(feed.request());
      this.state.changed();
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as StreamMessage;
      this.isSilent = false;
      for (const feed of this.feeds) feed.hear(message);
    };
    socket.onclose = () => this.drop();
  }

  private drop(): void {
    Object.assign(this.socket!, { onopen: null, onmessage: null, onclose: null }).close();
    const wait = Math.min(RETRY_MS.first * 2 ** this.failures++, RETRY_MS.most);
    this.state.changed();
    // A refused socket gives no reason, and a request finds out whether the login has ended.
    void api.me().catch(() => undefined);
    setTimeout(() => this.connect(), wait * (0.5 + Math.random()));
  }
}

export const stream = new Stream();
