const NEWLINE = 0x0a;

/** Enough for a notification's name and pane id. */
const HEAD_BYTES = 40;

/** Reports the start and the size of each line of a stream, without decoding or keeping the rest. */
export class LineHeads {
  private head = '';
  private bytes = 0;

  constructor(private readonly onLine: (head: string, bytes: number) => void) {}

  push(chunk: Buffer): void {
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline === -1 ? chunk.length : newline;
      this.head += chunk.toString('latin1', start, Math.min(end, start + HEAD_BYTES - this.head.length));
      this.bytes += end - start;
      if (newline === -1) return;

      const { head, bytes } = this;
      this.head = '';
      this.bytes = 0;
      this.onLine(head, bytes);
      start = newline + 1;
    }
  }
}
