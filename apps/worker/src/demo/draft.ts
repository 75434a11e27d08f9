const MAX_SHOWN_LINES = 10;
const MAX_SHOWN_CHARACTERS = 1000;

/** The composer's contents. A collapsed paste is one piece, so Backspace removes it whole. */
export class Draft {
  private pieces: { text: string; shown: string }[] = [];
  private collapsed = 0;

  get isEmpty(): boolean {
    return this.pieces.length === 0;
  }

  get shown(): string {
    return this.pieces.map((piece) => piece.shown).join('');
  }

  type(text: string): void {
    for (const character of text) this.pieces.push({ text: character, shown: character });
  }

  paste(text: string): void {
    const lines = text.split('\n').length;
    if (lines <= MAX_SHOWN_LINES && text.length <= MAX_SHOWN_CHARACTERS) this.type(text);
    else this.pieces.push({ text, shown: `[Pasted text #${++this.collapsed} +${lines - 1} lines]` });
  }

  backspace(): void {
    this.pieces.pop();
  }

  /** Empties the composer and returns what it held. */
  take(): string {
    const text = this.pieces.map((piece) => piece.text).join('');
    this.pieces = [];
    return text;
  }
}
