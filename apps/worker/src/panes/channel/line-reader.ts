import type { ChannelLine } from '#tools';
import { chunks } from './files.js';

const NEWLINE = 0x0a;

/** Reads whole lines from files that are still being written. */
export class LineReader {
  /** Each file's unfinished last line, kept so that one that arrives in many writes is read only once. */
  private readonly unfinished = new Map<string, { start: number; end: number; parts: Buffer[] }>();

  *lines(path: string, offset: number): Generator<ChannelLine> {
    const kept = this.unfinished.get(path);
    this.unfinished.delete(path);
    let line = kept?.start === offset ? kept : { start: offset, end: offset, parts: [] };
    for (let chunk of chunks(path, line.end)) {
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE)) {
        const end = line.end + at + 1;
        yield { text: Buffer.concat([...line.parts, chunk.subarray(0, at)]).toString(), end };
        line = { start: end, end, parts: [] };
        chunk = chunk.subarray(at + 1);
      }
      line.parts.push(chunk);
      line.end += chunk.length;
    }
    if (line.end > line.start) this.unfinished.set(path, line);
  }
}
