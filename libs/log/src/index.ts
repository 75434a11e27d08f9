import type { LoggerService } from '@nestjs/common';
import { destination, pino, stdTimeFunctions, type Logger } from 'pino';

/**
 * Drivers hang the failed command on their errors, passwords and prompts included, and Postgres quotes
 * rows in its messages. So a log gets the gist of the message and where it was thrown, and nothing else.
 */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const gist = error.message.trim().split('\n').at(-1) ?? '';
  return {
    type: error.name,
    code: (error as NodeJS.ErrnoException).code,
    message: gist.slice(0, 300),
    stack: error.stack?.split('\n').filter((line) => line.startsWith('    at ')),
  };
}

/** One JSON object a line, on stderr. */
export const log: Logger = pino(
  {
    level: process.env.MUSTER_LOG ?? 'info',
    base: { pid: process.pid },
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
  },
  // A log that cannot be written, as on a full disk, must not end the process.
  destination({ fd: 2, sync: true, maxLength: 1024 * 1024 }).on('error', () => undefined),
);

let stage: 'starting' | 'serving' | 'stopping' = 'starting';

/** Says how far the server has come, since what fails as it starts or stops is no fault to log. */
export function enterStage(next: typeof stage): void {
  stage = next;
}

export const nestLogger: LoggerService = {
  log: (message: unknown) => log.debug(String(message)),
  warn: (message: unknown) => log.warn(String(message)),
  // Nest also throws an error in starting, which the command then reports in plain words.
  error: (err: unknown) => log[stage === 'serving' ? 'error' : 'debug']({ err }, 'unhandled error'),
};

/** Lets work run on with nobody waiting for it. A failure is logged, and never ends the process. */
export function inBackground(what: string, work: Promise<unknown>): void {
  work.catch((err: unknown) => log[stage === 'stopping' ? 'debug' : 'error']({ err }, `could not ${what}`));
}
