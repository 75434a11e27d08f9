import { StringDecoder } from 'node:string_decoder';

export type Input =
  | { type: 'paste'; text: string }
  | { type: 'character'; text: string }
  /** Named as tmux names it. A sequence with no name here keeps its raw text. */
  | { type: 'key'; name: string };

const ESCAPE = '\x1b';
const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';
const SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|O[A-Z])/y;
const UNFINISHED_SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*|O)?$/y;

const KEY_NAMES: Record<string, string> = {
  '\r': 'Enter',
  '\n': 'C-j',
  '\t': 'Tab',
  '\b': 'BSpace',
  '\x7f': 'BSpace',
  '\x03': 'C-c',
  '\x04': 'C-d',
  [ESCAPE]: 'Escape',
  '\x1b[A': 'Up',
  '\x1bOA': 'Up',
  '\x1b[B': 'Down',
  '\x1bOB': 'Down',
  '\x1b[Z': 'BTab',
};

/** Turns terminal bytes into keys and pastes, wherever the reads happen to split them. */
export class InputDecoder {
  private readonly utf8 = new StringDecoder('utf8');
  /** The end of the last read, when it may be the start of an escape sequence. */
  private held = '';
  private paste: string[] | null = null;

  /** Only time tells the Escape key from the first byte of a sequence: the caller waits, then calls `flush`. */
  get holdsEscape(): boolean {
    return this.paste === null && this.held === ESCAPE;
  }

  flush(): Input[] {
    if (!this.holdsEscape) return [];
    this.held = '';
    return [toInput(ESCAPE)];
  }

  push(bytes: Buffer): Input[] {
    const text = this.held + this.utf8.write(bytes);
    const inputs: Input[] = [];
    let at = 0;
    while (at < text.length) {
      if (this.paste) {
        const end = text.indexOf(PASTE_END, at);
        const certain = end >= 0 ? end : Math.max(at, text.length - PASTE_END.length + 1);
        this.paste.push(text.slice(at, certain));
        at = certain;
        if (end < 0) break;
        // Terminals send a pasted newline as a carriage return.
        inputs.push({ type: 'paste', text: this.paste.join('').replace(/\r\n?/g, '\n') });
        this.paste = null;
        at += PASTE_END.length;
      } else {
        if (matchAt(UNFINISHED_SEQUENCE, text, at)) break;
        const token = matchAt(SEQUENCE, text, at) ?? String.fromCodePoint(text.codePointAt(at)!);
        at += token.length;
        if (token === PASTE_START) this.paste = [];
        else inputs.push(toInput(token));
      }
    }
    this.held = text.slice(at);
    return inputs;
  }
}

function matchAt(sticky: RegExp, text: string, at: number): string | undefined {
  sticky.lastIndex = at;
  return sticky.exec(text)?.[0];
}

function toInput(token: string): Input {
  return /^\p{Cc}/u.test(token)
    ? { type: 'key', name: KEY_NAMES[token] ?? token }
    : { type: 'character', text: token };
}
