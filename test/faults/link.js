import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * A loopback TCP proxy that stands for one party's network. It balances new connections over `ports`,
 * passing over one that refuses, and it can fail in the ways that a network does.
 */
export class Link {
  pairs = new Set();
  state = 'up';
  turn = 0;

  static async open(ports) {
    const link = Object.assign(new Link(), { ports });
    link.server = createServer({ noDelay: true }, (near) => link.accept(near));
    await once(link.server.listen(0, '127.0.0.1'), 'listening');
    link.port = link.server.address().port;
    link.url = `http://127.0.0.1:${link.port}`;
    return link;
  }

  /** Both ends see their connections close, and new ones are reset. */
  cut() {
    this.state = 'cut';
    for (const pair of this.pairs) this.drop(pair);
  }

  /** Nothing moves, and all of it arrives late. */
  stall() {
    this.state = 'stalled';
  }

  /** Connections that are open now, or open before `restore`, never carry anything again. Neither end is told. */
  blackHole() {
    this.state = 'black hole';
    for (const pair of this.pairs) pair.lost = { near: true, far: true };
  }

  /** A black hole one way only: requests are carried out, and the sender never hears so. */
  loseAnswers() {
    this.state = 'losing answers';
    for (const pair of this.pairs) pair.lost.far = true;
  }

  restore() {
    this.state = 'up';
    for (const pair of this.pairs) this.flush(pair);
  }

  connectionsTo(port) {
    return [...this.pairs].filter((pair) => pair.far?.remotePort === port).length;
  }

  close() {
    this.server.close();
    this.cut();
  }

  accept(near) {
    if (this.state === 'cut') return near.on('error', () => undefined).resetAndDestroy();
    const isHole = this.state === 'black hole';
    const pair = { near, held: [], lost: { near: isHole, far: isHole || this.state === 'losing answers' } };
    this.pairs.add(pair);
    this.carry(pair, 'near', 'far');
    if (!isHole) this.dial(pair, this.turn++, this.ports.length);
  }

  dial(pair, turn, triesLeft) {
    const far = connect({ host: '127.0.0.1', port: this.ports[turn % this.ports.length], noDelay: true });
    const refused = () => (triesLeft > 1 ? this.dial(pair, turn + 1, triesLeft - 1) : this.drop(pair));
    far.once('error', refused).once('connect', () => {
      pair.far = far.off('error', refused);
      this.carry(pair, 'far', 'near');
      if (this.pairs.has(pair)) this.flush(pair);
      else far.destroy();
    });
  }

  /** A close travels as the bytes do, so a stall delays it and a black hole loses it. */
  carry(pair, from, to) {
    const pass = (deliver) => {
      if (!pair.lost[from]) pair.held.push(deliver);
      this.flush(pair);
    };
    pair[from]
      .on('error', () => undefined)
      .on('data', (bytes) => pass(() => pair[to].write(bytes)))
      .on('close', () => {
        pass(() => pair[to].end());
        if (pair[to]?.destroyed) this.pairs.delete(pair);
      });
  }

  flush(pair) {
    if (this.state !== 'stalled' && pair.far) for (const deliver of pair.held.splice(0)) deliver();
  }

  drop(pair) {
    this.pairs.delete(pair);
    pair.near.destroy();
    pair.far?.destroy();
  }
}
