import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { eventually } from './eventually.js';

/** A loopback server that stands in for webhook receivers and push services. */
export class Receiver {
  inboxes = new Map();
  connections = 0;

  static async start() {
    const receiver = new Receiver();
    receiver.server = createServer((request, response) => void receiver.take(request, response));
    receiver.server.on('connection', () => receiver.connections++);
    await once(receiver.server.listen(0, '127.0.0.1'), 'listening');
    receiver.origin = `http://127.0.0.1:${receiver.server.address().port}`;
    return receiver;
  }

  /** A URL of its own. Each of `answers`, a status or a function of the response, serves one request; then 204 does. */
  inbox(...answers) {
    const path = `/private-path-${this.inboxes.size}`;
    const requests = [];
    const received = (count) =>
      eventually(() => {
        if (requests.length < count)
          throw new Error(`${path} has had ${requests.length} of ${count} requests`);
        return requests;
      });
    const inbox = { url: this.origin + path, answers, requests, received };
    this.inboxes.set(path, inbox);
    return inbox;
  }

  async take(request, response) {
    const { requests, answers } = this.inboxes.get(request.url);
    requests.push({ headers: request.headers, body: await buffer(request) });
    const answer = answers.shift() ?? 204;
    if (typeof answer === 'function') answer(response);
    else response.writeHead(answer).end();
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

/** Waits until nothing about the session is left to send, and gives its rows of the outbox, oldest first. */
export function settledOutbox(cluster, { id }) {
  return eventually(async () => {
    const rows = await cluster.sql(
      `SELECT notification ->> 'type' AS type, attempts, outcome FROM "Outbox"
       WHERE notification -> 'session' ->> 'id' = $1 ORDER BY "createdAt", outcome`,
      [id],
    );
    if (rows.some(({ outcome }) => !outcome)) throw new Error(`still waiting: ${JSON.stringify(rows)}`);
    return rows;
  });
}
