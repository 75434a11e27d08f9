import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { openSocket } from '#client';
import { keepAlive } from '#protocol';

const RECONNECT_MS = 200;

/** Enough of an entry to tell it from any other. */
export function fingerprint({ seq, event }) {
  return { seq, hash: createHash('sha1').update(JSON.stringify(event)).digest('hex').slice(0, 12) };
}

/** A `/v1/stream` client that follows every session, and resumes each from the last `seq` it got. */
export class Follower {
  connections = 0;
  isStopped = false;

  constructor(rig) {
    this.endpoint = rig.api.endpoint;
    /** By session id, every entry as it came, repeats included. */
    this.seen = new Map([...rig.agents.values()].map(({ id }) => [id, []]));
    void this.run();
  }

  stop() {
    this.isStopped = true;
    this.socket?.terminate();
  }

  async run() {
    while (!this.isStopped) {
      await this.follow().catch(() => undefined);
      await sleep(RECONNECT_MS);
    }
  }

  async follow() {
    const socket = await openSocket(this.endpoint, '/v1/stream', (opening) => (this.socket = opening));
    this.connections++;
    keepAlive(socket);
    socket.on('message', (message) => {
      const { event, data } = JSON.parse(message);
      if (event === 'entry') this.seen.get(data.sessionId).push(fingerprint(data));
      else if (event === 'problem') socket.terminate();
    });
    for (const [session, entries] of this.seen)
      socket.send(JSON.stringify({ event: 'follow', data: { session, after: entries.at(-1)?.seq ?? 0 } }));
    await once(socket, 'close');
  }
}
