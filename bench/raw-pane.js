import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TmuxServer } from '#tmux';

const DEMO = fileURLToPath(new URL('../dist/apps/worker/src/demo/main.js', import.meta.url));

/** The floor: the same agent, driven over tmux control mode with no database, queue, journal or profile. */
export class RawPane {
  static async start(dir) {
    const raw = new RawPane();
    raw.tmux = await TmuxServer.open({
      socket: join(dir, 'tmux.sock'),
      scratchDir: dir,
      env: { PATH: process.env.PATH },
    });
    const request = {
      name: 'raw',
      argv: [process.execPath, DEMO],
      cwd: dir,
      env: {},
      columns: 120,
      rows: 40,
    };
    raw.id = (await raw.tmux.spawn(request)).id;
    raw.tmux.on('output', () => raw.wake?.());
    await raw.idle();
    return raw;
  }

  /** Pastes, sees the text in the composer, presses Enter, and sees the agent at work. */
  async send(text) {
    await this.tmux.paste(this.id, text);
    await this.until((composer) => /\[\[work|\[Pasted/.test(composer));
    await this.tmux.sendKey(this.id, 'Enter');
    await this.until((composer) => !/\[\[work|\[Pasted/.test(composer));
  }

  idle() {
    return this.until((_composer, footer) => footer.includes('mode') && !footer.includes('esc to interrupt'));
  }

  async until(holds) {
    for (;;) {
      const drawn = new Promise((resolve) => (this.wake = resolve));
      const parts = (await this.tmux.snapshot(this.id)).text.split(/─{20,}/);
      if (parts.length >= 3 && holds(parts.at(-2), parts.at(-1))) return;
      await drawn;
    }
  }

  async stop() {
    await this.tmux.remove(this.id);
    await this.tmux.close();
  }
}
