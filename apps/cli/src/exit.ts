export const ExitCode = { done: 0, failed: 1, usage: 2, needsPerson: 3, timedOut: 4 } as const;

/** An error that ends the command with a particular exit code. Any other error gives `failed`. */
export class CliError extends Error {
  readonly exitCode: number;

  constructor(kind: keyof typeof ExitCode, message: string) {
    super(message);
    this.exitCode = ExitCode[kind];
  }
}
