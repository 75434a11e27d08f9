#!/usr/bin/env node
import { CommanderError } from 'commander';
import { CliError, ExitCode } from './exit.js';
import { note } from './output/print.js';
import { runProgram } from './program.js';
import { runCommand } from './run-command.js';

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', () => process.exit());

try {
  await runProgram(process.argv.slice(2), runCommand);
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? ExitCode.done : ExitCode.usage);

  // A refusal that is raised here, and not by the coordinator, has its fix in a field.
  const { message = String(error), fix } = error as { message?: string; fix?: string };
  note(`muster: ${message}${fix ? ` ${fix}` : ''}`);
  process.exitCode = error instanceof CliError ? error.exitCode : ExitCode.failed;
  if (process.connected) process.send?.({ error: message });
  // A server that failed half way through starting would otherwise keep the process alive.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}
