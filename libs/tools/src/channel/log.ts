import { z } from 'zod';
import type { ChannelHost } from './channel.js';

export interface LogPosition {
  path: string;
  offset: number;
}

/** Milliseconds since the epoch, from an ISO date. */
export const isoTime = z.iso.datetime().transform(Date.parse);

/** A message's content, as a string or as blocks of which some hold text. */
export const joinedText = z.union([
  z.string(),
  z
    .array(z.object({ text: z.string().optional() }))
    .transform((blocks) => blocks.map((block) => block.text ?? '').join('')),
]);

/** Text that is not JSON of the right shape gives `undefined`. */
export function parseJson<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/** The unread records of a JSON-lines file, as a queue. Taking one moves `position` past it. */
export class Log<T> {
  private readonly unread: { record: T; end: number }[] = [];
  private next = 0;

  constructor(
    host: ChannelHost,
    private readonly position: LogPosition,
    schema: z.ZodType<T>,
  ) {
    for (const { text, end } of host.lines(position.path, position.offset)) {
      const record = text ? parseJson(schema, text) : undefined;
      const last = this.unread.at(-1);
      // A line that is no record is passed together with the record before it.
      if (record !== undefined) this.unread.push({ record, end });
      else if (last) last.end = end;
      else position.offset = end;
    }
  }

  peek(): T | undefined {
    return this.unread[this.next]?.record;
  }

  take(): T | undefined {
    const entry = this.unread[this.next];
    if (!entry) return undefined;
    this.next += 1;
    this.position.offset = entry.end;
    return entry.record;
  }

  has(wanted: (record: T) => boolean): boolean {
    return this.indexOf(wanted) >= 0;
  }

  /** Takes every record up to and including the first wanted one, or none if there is no such record. */
  takeThrough(wanted: (record: T) => boolean): T[] {
    return this.takeUpTo(this.indexOf(wanted) + 1);
  }

  takeAll(): T[] {
    return this.takeUpTo(this.unread.length);
  }

  private indexOf(wanted: (record: T) => boolean): number {
    return this.unread.findIndex(({ record }, index) => index >= this.next && wanted(record));
  }

  private takeUpTo(index: number): T[] {
    const entries = this.unread.slice(this.next, index);
    this.next += entries.length;
    this.position.offset = entries.at(-1)?.end ?? this.position.offset;
    return entries.map(({ record }) => record);
  }
}
