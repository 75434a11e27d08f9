import type { StepFault } from '#protocol';

/** Why a step has failed. */
export class Fault extends Error {
  constructor(
    readonly code: StepFault,
    detail: string,
  ) {
    super(detail);
  }
}

/** Playwright follows its message with a log of the call. */
export function firstLine(error: unknown): string {
  const { message = String(error) } = error as Partial<Error>;
  return message.split('\n')[0]!.replace(/^\w+\.\w+: /, '');
}
