import { parseArgs } from 'node:util';

/** In the order that shift+tab visits them. */
export const MODES = ['manual', 'accept-edits', 'bypass', 'plan'] as const;
export type DemoMode = (typeof MODES)[number];

export interface Options {
  mode: DemoMode;
  /** After each paste, Enter does nothing for this long. */
  ignoreEnterMs: number;
  /** After each move of a dialog's cursor, Enter does nothing for this long. */
  moveSettleMs: number;
  /** The composer shows, but all input is dropped for this long after the start. */
  discardInputMs: number;
  /** After each submitting Enter and each shift+tab, the whole process freezes for this long. */
  stallMs: number;
  /** After each submitting Enter, the composer is empty and the agent looks idle for this long. */
  lateMs: number;
  suggestion: string;
  background: string | undefined;
  /** The id of the conversation to continue. */
  resume: string | undefined;
  /** An interrupted prompt goes back to the composer. */
  returnPrompt: boolean;
  trustDialog: boolean;
  ignoreExit: boolean;
  eventsFile: string | undefined;
  logFile: string | undefined;
}

/** Throws an error that names the bad flag. */
export function parseOptions(args: string[], env: NodeJS.ProcessEnv): Options {
  const { values } = parseArgs({
    args,
    options: {
      mode: { type: 'string', default: 'manual' },
      'ignore-enter-ms': { type: 'string', default: '0' },
      'move-settle-ms': { type: 'string', default: '0' },
      'discard-input-ms': { type: 'string', default: '0' },
      'stall-ms': { type: 'string', default: '0' },
      'late-ms': { type: 'string', default: '0' },
      suggestion: { type: 'string', default: 'Type a prompt, or "help"' },
      background: { type: 'string' },
      resume: { type: 'string' },
      // Taken as a real tool takes it, though there is no model.
      model: { type: 'string' },
      'return-prompt': { type: 'boolean', default: false },
      'trust-dialog': { type: 'boolean', default: false },
      'ignore-exit': { type: 'boolean', default: false },
      'no-events': { type: 'boolean', default: false },
      log: { type: 'string' },
    },
  });
  const milliseconds = (flag: Extract<keyof typeof values, `${string}-ms`>): number => {
    if (!/^\d{1,9}$/.test(values[flag])) throw new Error(`--${flag} takes a whole number of milliseconds`);
    return Number(values[flag]);
  };
  const mode = MODES.find((known) => known === values.mode);
  if (!mode) throw new Error(`--mode takes one of ${MODES.join(', ')}`);

  return {
    mode,
    ignoreEnterMs: milliseconds('ignore-enter-ms'),
    moveSettleMs: milliseconds('move-settle-ms'),
    discardInputMs: milliseconds('discard-input-ms'),
    stallMs: milliseconds('stall-ms'),
    lateMs: milliseconds('late-ms'),
    suggestion: values.suggestion,
    background: values.background,
    resume: values.resume,
    returnPrompt: values['return-prompt'],
    trustDialog: values['trust-dialog'],
    ignoreExit: values['ignore-exit'],
    eventsFile: values['no-events'] ? undefined : env.MUSTER_DEMO_EVENTS,
    logFile: values.log,
  };
}
