import { PLATFORM_LINK_VERSION, type Ask, type ToolSessionReply } from '#protocol';
import type { DriveLink } from './drive-link.js';
import type { Amend, DriveNote } from './drive-note.js';

/** Sends a drive's results up as numbered asks. Each is in the journal first, so a crash changes no number's content. */
export class Asker {
  constructor(
    private readonly link: DriveLink,
    private readonly note: DriveNote,
    private readonly amend: Amend,
  ) {}

  /** Sends all that is unsent, in at least one ask. Gives the last reply. */
  async flush(opening: Partial<Ask> = {}): Promise<ToolSessionReply> {
    const { note } = this;
    for (;;) {
      const asking = note.asking ?? {
        ...opening,
        ask: note.asks + 1,
        protocol: PLATFORM_LINK_VERSION,
        results: note.unsent,
      };
      if (!note.asking) this.amend({ asking, unsent: [] });
      const reply = await this.link.ask(note.id, asking);
      this.amend({ asking: undefined, asks: asking.ask });
      if (note.unsent.length === 0) return reply;
    }
  }
}
