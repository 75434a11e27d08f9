import type { ModeReading } from '#protocol';

/** One look at a pane. */
export interface Frame {
  /** The visible rows, with their colour codes. */
  text: string;
  title: string;
}

export interface Composer {
  /** What has been typed, row by row. A dim placeholder or suggestion is not typed, so it is left out. */
  text: string;
  /** The rows as drawn, colours included. They change when the tool echoes a key, even a space. */
  drawn: string;
  /** Set when the tool shows that the start of the text has scrolled out of the box. */
  scrolled?: boolean;
}

export interface DialogOption {
  /** The option's place in the list, from "1". */
  id: string;
  label: string;
  detail?: string;
}

/** A question that the tool itself asks: permission, trust, or one from the model. */
export interface Dialog {
  title: string;
  /** The rest of its text, such as the command under approval. Moving the highlight does not change it. */
  body: string;
  /** The part of the body that the tool has fenced off, where its rule knows a fence. */
  fenced?: string;
  options: DialogOption[];
  /** The id of the highlighted option, or null when the dialog takes no keys at present. */
  highlighted: string | null;
  /** Set when the options stand side by side. */
  across?: boolean;
}

/** What the screen and title alone say. */
export interface Reading {
  status: 'idle' | 'working' | 'waiting' | 'limited' | 'unknown';
  /** The name of the rule that decided the status. */
  rule: string;
  mode: ModeReading;
  composer: Composer | null;
  dialog: Dialog | null;
  /** The tool's words for work that goes on in the background, such as "1 shell". */
  background: string | null;
  /** The tool's words about a usage limit, when the status is `limited`. */
  limit: string | null;
}

/** The last prompt that the conversation shows, and the text under it. */
export interface Exchange {
  /** Null when the prompt has scrolled off the screen. */
  prompt: string | null;
  reply: string;
}
