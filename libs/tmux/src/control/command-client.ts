import { randomUUID } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';
import { TmuxCommandError, TmuxUnavailableError } from '../errors.js';
import type { ClientProcess } from './client-process.js';
import { ReplyParser, type Block } from './reply-parser.js';

interface Pending {
  resolve(lines: string[]): void;
  reject(error: Error): void;
}

/** Pipelines commands over a control client. Nothing times out: a slow server only delays its answers. */
export class CommandClient {
  isGone = false;
  private readonly marker = `done-${randomUUID()}`;
  private readonly pending: Pending[] = [];

  constructor(
    private readonly client: ClientProcess,
    notification: (line: string) => void,
  ) {
    const decoder = new StringDecoder('utf8');
    const parser = new ReplyParser(this.marker, { reply: (blocks) => this.settle(blocks), notification });
    client.output.on('data', (chunk: Buffer) => parser.push(decoder.write(chunk)));
    void client.ended.then(() => {
      this.isGone = true;
      for (const request of this.pending.splice(0)) request.reject(unavailable());
    });
  }

  /** Runs one line of commands and returns all that they print. */
  run(line: string): Promise<string[]> {
    if (this.isGone) return Promise.reject(unavailable());
    return new Promise((resolve, reject) => {
      this.pending.push({ resolve, reject });
      // The marker has a line to itself, so that it is printed after an error too.
      this.client.write(`${line}\ndisplay-message -p ${this.marker}`);
    });
  }

  private settle(blocks: Block[]): void {
    const request = this.pending.shift();
    const failure = blocks.find((block) => block.failed);
    if (failure) request?.reject(new TmuxCommandError(failure.lines.join('\n')));
    else request?.resolve(blocks.flatMap((block) => block.lines));
  }
}

function unavailable(): TmuxUnavailableError {
  return new TmuxUnavailableError('The control client went away before tmux answered');
}
