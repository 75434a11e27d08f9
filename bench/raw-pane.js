import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { TmuxServer } from '#tmux';

const DEMO = fileURLToPath(new URL('../dist/apps/worker/src/demo/main.js', import.meta.url));

const PATIENCE_MS = 6000;

/** The floor: an agent driven over tmux control mode, with no database, queue, journal or profile. */
export class RawPane {
  static async start(dir, request = {}) {
    const raw = new RawPane();
    raw.log = join(dir, 'log');
    raw.tmux = await TmuxServer.open({
      socket: join(dir, 'tmux.sock'),
      scratchDir: dir,
      env: { PATH: process.env.PATH },
    });
    const demo = { argv: [process.execPath, DEMO, '--log', raw.log], cwd: dir, env: {} };
    raw.id = (await raw.tmux.spawn({ name: 'raw', columns: 120, rows: 40, ...demo, ...request })).id;
    raw.tmux.on('output', () => raw.wake?.());
    if (!request.argv) await raw.idle();
    return raw;
  }

  /** Pastes, sees the text in the composer, presses Enter, and sees the composer empty. */
  async send(text) {
    const holdsIt = (screen) => /\[\[work|\[Pasted/.test(screen.split(/─{20,}/).at(-2));
    await this.tmux.paste(this.id, text);
    await this.beforeEnter(holdsIt);
    await this.press('Enter');
    await this.until((screen) => screen.split(/─{20,}/).length >= 3 && !holdsIt(screen));
  }

  polled() {
    return Object.assign(new PollingPane(), this);
  }

  beforeEnter(holdsIt) {
    return this.until(holdsIt);
  }

  press(key) {
    return this.tmux.sendKey(this.id, key);
  }

  idle() {
    return this.until((screen) => / mode[^─]*$/.test(screen) && !screen.includes('esc to interrupt'));
  }

  async until(holds) {
    for (const giveUpAt = Date.now() + PATIENCE_MS; ;) {
      const drawn = new Promise((resolve) => setTimeout((this.wake = resolve), PATIENCE_MS).unref());
      const { text } = await this.tmux.snapshot(this.id);
      if (holds(text)) return;
      if (Date.now() > giveUpAt) throw new Error(`the raw pane stays at:\n${text}`);
      await drawn;
    }
  }

  /** The agent's own time for the last thing of this type. */
  timeOf(type) {
    return JSON.parse(
      readFileSync(this.log, 'utf8')
        .split('\n')
        .findLast((line) => line.startsWith(`{"type":"${type}"`)),
    ).at;
  }

  async stop() {
    await this.tmux.remove(this.id);
    await this.tmux.close();
  }
}

const POLL_MS = 300;

/** A model of the tools that poll, and no real one: 300 ms before Enter, between looks, and to confirm idle. */
class PollingPane extends RawPane {
  beforeEnter() {
    return sleep(POLL_MS);
  }

  async idle() {
    await super.idle();
    await sleep(POLL_MS);
  }

  /** Its looks fall on a clock of their own, as a poller's do. */
  async until(holds) {
    do await sleep(POLL_MS - (Date.now() % POLL_MS));
    while (!holds((await this.tmux.snapshot(this.id)).text));
  }
}
