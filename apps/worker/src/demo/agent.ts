import { Conversation, type Host } from './conversation.js';
import { Draft } from './draft.js';
import type { Input } from './input.js';
import { type DemoMode, MODES, type Options } from './options.js';
import type { Question, View } from './view.js';

const WELCOME = 'Muster demo agent. It needs no account and runs nothing.';

/** What each key does. It has the hazards of the real tools on purpose: Muster must avoid them unaided. */
export class Agent {
  private readonly draft = new Draft();
  private readonly conversation: Conversation;
  private readonly deafUntil: number;
  private enterIgnoredUntil = 0;
  private movedAt = -Infinity;
  private mode: DemoMode;
  private trust: Question | null;

  constructor(
    private readonly options: Options,
    private readonly host: Host,
  ) {
    this.conversation = new Conversation(host);
    this.conversation.show('notice', WELCOME);
    this.deafUntil = performance.now() + options.discardInputMs;
    this.mode = options.mode;
    this.trust = options.trustDialog ? trustQuestion() : null;
  }

  get view(): View {
    return {
      history: this.conversation.history,
      overlay: this.trust ?? this.conversation.overlay,
      draft: this.draft.shown,
      suggestion: this.options.suggestion,
      mode: this.mode,
      working: this.conversation.working,
      background: this.options.background,
    };
  }

  handle(input: Input): void {
    if (performance.now() < this.deafUntil) return;
    const overlay = this.trust ?? this.conversation.overlay;
    if (overlay) this.handleOverlay(overlay, input);
    else if (input.type === 'key') this.handleKey(input.name);
    else if (input.type === 'character') this.draft.type(input.text);
    else {
      this.host.log({ type: 'paste', text: input.text });
      this.draft.paste(input.text);
      this.enterIgnoredUntil = performance.now() + this.options.ignoreEnterMs;
    }
  }

  quit(by: 'keys' | 'SIGTERM'): void {
    if (this.options.ignoreExit) return;
    this.host.log({ type: 'quit', by });
    this.host.exit(0);
  }

  private handleKey(name: string): void {
    if (name === 'Enter') this.submit();
    else if (name === 'BSpace') this.draft.backspace();
    else if (name === 'C-j') this.draft.type('\n');
    else if (name === 'C-c') this.draft.take();
    else if (name === 'C-d' && this.draft.isEmpty) this.quit('keys');
    else if (name === 'Escape' && this.conversation.working) this.interrupt();
    else if (name === 'BTab') this.cycleMode();
  }

  private interrupt(): void {
    const prompt = this.conversation.interrupt();
    if (this.options.returnPrompt) this.draft.paste(prompt);
  }

  private cycleMode(): void {
    if (this.options.stallMs > 0) freeze(this.options.stallMs);
    this.mode = MODES[(MODES.indexOf(this.mode) + 1) % MODES.length]!;
    this.host.log({ type: 'mode', mode: this.mode });
  }

  private submit(): void {
    if (this.draft.shown.trim() === '' || performance.now() < this.enterIgnoredUntil) return;
    if (this.options.stallMs > 0) freeze(this.options.stallMs);
    const text = this.draft.take();
    if (text.startsWith('!') || text.startsWith('/')) {
      this.host.log({ type: 'command', text });
      if (text.trim() === '/exit') this.quit('keys');
      else this.conversation.show('notice', `Taken as a command, and not run: ${text}`);
    } else {
      this.host.log({ type: 'prompt', text, mode: this.mode, at: Date.now() });
      this.conversation.submit(text, this.options.lateMs);
    }
  }

  private handleOverlay(overlay: Question | 'picker', input: Input): void {
    const key = input.type === 'key' ? input.name : input.type === 'paste' ? 'paste' : input.text;
    this.host.log({ type: 'dialog-key', key });
    if (overlay === 'picker') {
      if (key === 'Escape') this.conversation.resume();
      return;
    }
    if (key === 'Enter' && performance.now() < this.movedAt + this.options.moveSettleMs) return;
    if (key === 'Up' || key === 'Down') this.movedAt = performance.now();
    if (key === 'Up') overlay.highlighted = Math.max(0, overlay.highlighted - 1);
    else if (key === 'Down')
      overlay.highlighted = Math.min(overlay.labels.length - 1, overlay.highlighted + 1);
    else if (key === 'Enter') this.answer(overlay.labels[overlay.highlighted]);
    else if (key === 'Escape')
      this.answer(overlay.labels.find((label) => label.startsWith('No')) ?? 'Closed');
    else if (/^[1-9]$/.test(key)) this.answer(overlay.labels[Number(key) - 1]);
  }

  private answer(label: string | undefined): void {
    if (label === undefined) return;
    this.host.log({ type: 'answer', label });
    const approved = label.startsWith('Yes');
    if (!this.trust) this.conversation.resume(approved ? 'Approved.' : 'Refused.');
    else if (approved) this.trust = null;
    else this.host.exit(1);
  }
}

function trustQuestion(): Question {
  return {
    title: 'Trust this folder?',
    body: process.cwd(),
    labels: ['No, exit', 'Yes, I trust this folder'],
    numbered: false,
    highlighted: 0,
  };
}

/** Blocks the event loop, as a tool does when it is swapped out or busy with synchronous work. */
function freeze(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
