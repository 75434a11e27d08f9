import type { AgentEvent } from '#tools';
import type { Records } from './records.js';
import { parseScript, type Step } from './script.js';
import type { Entry, Question } from './view.js';

/** More than the tallest screen can show. */
const MAX_HISTORY = 500;

/** The agent's ties to its process. */
export interface Host extends Records {
  draw(): void;
  exit(code: number): never;
}

interface Turn {
  prompt: string;
  steps: Step[];
  /** False while a late turn has yet to show itself. */
  begun: boolean;
  said: string[];
  verdict?: string;
  timer?: NodeJS.Timeout;
}

/** Runs one turn at a time, step by step, and keeps what has been said. */
export class Conversation {
  readonly history: Entry[] = [];
  /** What the running turn is waiting for a person to deal with. */
  overlay: Question | 'picker' | null = null;
  private turn: Turn | null = null;

  constructor(private readonly host: Host) {}

  get working(): boolean {
    return this.turn?.begun ?? false;
  }

  show(kind: Entry['kind'], text: string): void {
    if (this.history.push({ kind, text }) > MAX_HISTORY) this.history.shift();
  }

  submit(prompt: string, lateMs: number): void {
    this.interrupt();
    const turn: Turn = { prompt, steps: parseScript(prompt), begun: false, said: [] };
    this.turn = turn;
    if (lateMs > 0) this.pause(turn, lateMs);
    else this.run(turn);
  }

  /** Returns the prompt of the turn that it stopped. */
  interrupt(): string {
    if (!this.turn) return '';
    const { prompt } = this.turn;
    this.begin(this.turn);
    this.end({ type: 'interrupted' }, 'notice', 'Interrupted');
    return prompt;
  }

  /** Closes the overlay and carries on. A verdict is the reply, unless the turn says something else. */
  resume(verdict?: string): void {
    this.overlay = null;
    if (!this.turn) return;
    this.turn.verdict = verdict ?? this.turn.verdict;
    this.run(this.turn);
  }

  private begin(turn: Turn): void {
    if (turn.begun) return;
    turn.begun = true;
    this.host.emit({ type: 'submitted', text: turn.prompt });
    this.show('prompt', turn.prompt.trim());
  }

  private run(turn: Turn): void {
    this.begin(turn);
    for (let step = turn.steps.shift(); step; step = turn.steps.shift()) {
      switch (step.type) {
        case 'say':
          turn.said.push(step.text);
          break;
        case 'usage':
          this.host.emit({ ...step, cacheReadTokens: 0, cacheCreationTokens: 0 });
          break;
        case 'work':
          return this.pause(turn, step.ms);
        case 'action':
          for (const text of turn.said.splice(0)) {
            this.host.emit({ type: 'text', text });
            this.show('reply', text);
          }
          this.host.emit(step);
          break;
        case 'notice':
          this.host.emit(step);
          break;
        case 'ask':
          this.host.emit({ type: 'asking', command: step.command });
          this.host.log({ type: 'dialog', at: Date.now() });
          this.overlay = permission(step.command);
          return;
        case 'picker':
          this.overlay = 'picker';
          return;
        case 'fail':
          return this.end({ type: 'failed', message: step.message }, 'notice', `Error: ${step.message}`);
        case 'limit': {
          const message = `Usage limit reached${step.when && ` · resets ${step.when}`}`;
          this.end({ type: 'failed', message }, 'notice', message);
          this.overlay = step.menu ? limitMenu() : null;
          return;
        }
        case 'exit':
          this.host.draw();
          return this.host.exit(step.code);
      }
    }
    const reply =
      turn.said.length > 0 ? turn.said.join('\n') : (turn.verdict ?? `You said: ${turn.prompt.trim()}`);
    this.end({ type: 'finished', reply }, 'reply', reply);
  }

  private pause(turn: Turn, ms: number): void {
    turn.timer = setTimeout(() => {
      this.run(turn);
      this.host.draw();
    }, ms);
  }

  private end(event: AgentEvent, kind: Entry['kind'], text: string): void {
    clearTimeout(this.turn?.timer);
    this.turn = null;
    this.overlay = null;
    this.host.log({ type: 'end', at: Date.now() });
    this.host.emit(event);
    this.show(kind, text);
  }
}

function permission(command: string): Question {
  return {
    title: 'Do you want to proceed?',
    body: `$ ${command}`,
    labels: ['Yes', 'No'],
    numbered: true,
    highlighted: 0,
  };
}

function limitMenu(): Question {
  const labels = ['Upgrade your plan', 'Stop and wait for the limit to reset'];
  return { title: 'What do you want to do?', body: '', labels, numbered: true, highlighted: 0 };
}
