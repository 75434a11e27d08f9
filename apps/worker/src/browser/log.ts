const MAX_ENTRIES = 2000;

/** The latest entries, and a count of the rest. */
export class Log<Entry> {
  readonly entries: Entry[] = [];
  dropped = 0;

  add(entry: Entry): void {
    if (this.entries.push(entry) <= MAX_ENTRIES) return;
    this.entries.shift();
    this.dropped += 1;
  }
}
