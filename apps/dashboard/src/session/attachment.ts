import type { TerminalFrame, TerminalInput, TerminalOutput } from '#protocol';
import { openSocket } from '../api/client.js';

const RETRY_MS = 1000;

/** The coordinator takes messages of up to 64 KB, and a character may take six bytes of one. */
const PIECE = /.{1,8000}/gsu;

export type Link = { state: 'connecting'; why?: string } | { state: 'live'; canType: boolean };

/** One session's live terminal. It reconnects, and keys that are pressed meanwhile are dropped, never sent late. */
export class Attachment {
  private socket!: WebSocket;
  private timer: number | undefined;
  private canType = false;
  private readyAt = 0;

  constructor(
    private readonly session: string,
    private readonly onFrame: (frame: TerminalFrame) => void,
    private readonly onLink: (link: Link) => void,
  ) {
    this.connect();
  }

  type(keys: string): void {
    if (!this.canType) return;
    const at = Date.now() - this.readyAt;
    for (const text of keys.match(PIECE) ?? [])
      this.socket.send(JSON.stringify({ type: 'input', text, at } satisfies TerminalInput));
  }

  close(): void {
    clearTimeout(this.timer);
    Object.assign(this.socket, { onmessage: null, onclose: null }).close();
  }

  private connect(): void {
    let ready: Extract<TerminalOutput, { type: 'ready' }> | undefined;
    let why: string | undefined;
    this.socket = openSocket(`/v1/attach?session=${this.session}`);
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as TerminalOutput;
      if (message.type === 'ready') {
        ready = message;
        this.readyAt = Date.now();
      }
      if (message.type === 'problem') why = message.problem.detail;
      if (message.type !== 'frame') return;
      this.onFrame(message);
      if (ready) this.onLink({ state: 'live', canType: (this.canType = ready.canType) });
      ready = undefined;
    };
    this.socket.onclose = () => {
      this.canType = false;
      this.onLink({ state: 'connecting', why });
      // Each try is audited, so a refusal is not tried again as eagerly.
      this.timer = window.setTimeout(() => this.connect(), why ? 10 * RETRY_MS : RETRY_MS);
    };
  }
}
