export interface Block {
  failed: boolean;
  lines: string[];
}

export interface ReplyHandlers {
  /** One call for each request, with a block for each command that it ran. */
  reply(blocks: Block[]): void;
  notification(line: string): void;
}

/** The last field is 1 for a command that this client sent, and 0 for the attach and for hooks. */
const BEGIN = /^%begin (\d+ \d+ ([01]))$/;

/**
 * Splits a control stream into replies and notifications.
 *
 * tmux does not escape captured text, and a screen can guess the numbers of the `%end` line that follows it.
 * So each request is followed by a command that prints a secret marker, and a block runs to the last matching
 * `%end` before that marker. This is exact as long as only a request's first command prints screen text.
 */
export class ReplyParser {
  private partial = '';
  private frame: string[] | null = null;

  constructor(
    private readonly marker: string,
    private readonly handlers: ReplyHandlers,
  ) {}

  push(chunk: string): void {
    const lines = (this.partial + chunk).split('\n');
    this.partial = lines.pop() ?? '';
    for (const line of lines) this.take(line);
  }

  private take(line: string): void {
    if (this.frame === null) {
      if (BEGIN.exec(line)?.[2] === '1') this.frame = [line];
      else this.handlers.notification(line);
    } else if (line === this.marker) {
      const frame = this.frame;
      this.frame = null;
      this.finish(frame);
    } else {
      this.frame.push(line);
    }
  }

  private finish(frame: string[]): void {
    const blocks: Block[] = [];
    const notifications: string[] = [];
    for (let index = 0; index < frame.length; index++) {
      const line = frame[index] ?? '';
      const begin = BEGIN.exec(line);
      if (!begin) {
        notifications.push(line);
        continue;
      }
      const [ended, failed] = [`%end ${begin[1]}`, `%error ${begin[1]}`];
      const end = frame.findLastIndex((candidate) => candidate === ended || candidate === failed);
      // Only the marker's own block is still open.
      if (end < index) break;
      if (begin[2] === '1')
        blocks.push({ failed: frame[end] === failed, lines: frame.slice(index + 1, end) });
      index = end;
    }
    this.handlers.reply(blocks);
    for (const line of notifications) this.handlers.notification(line);
  }
}
