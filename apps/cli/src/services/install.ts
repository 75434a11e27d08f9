import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline/promises';
import { note } from '../output/print.js';
import { installCommands, missingPrograms, nameOf, type Program } from './programs.js';

function listOf(programs: Program[]): string {
  return new Intl.ListFormat('en').format(programs.map(nameOf));
}

export function howToInstall(programs: Program[]): string {
  const commands = installCommands(programs)?.map((command) => command.join(' '));
  return commands
    ? `Run: ${commands.join(' && ')}`
    : `Install ${listOf(programs)} with your package manager.`;
}

async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close the prompt without an answer.
  const answer = await new Promise<string>((resolve) => {
    terminal.on('close', () => resolve('no'));
    terminal.question(question).then(resolve, () => undefined);
  });
  terminal.close();
  return /^(y|yes)?$/i.test(answer.trim());
}

/** Offers to install those that are missing. With no terminal to ask on, it fails unless it may go `unasked`. */
export async function requirePrograms(programs: Program[], { unasked } = { unasked: false }): Promise<void> {
  const missing = missingPrograms(programs);
  if (missing.length === 0) return;
  const refusal = new Error(`Muster needs ${listOf(missing)}. ${howToInstall(missing)}`);
  const commands = installCommands(missing);
  const canAsk = process.stdin.isTTY && process.stderr.isTTY;
  if (!commands || !(canAsk || unasked)) throw refusal;

  note(
    [`Muster needs ${listOf(missing)}. To install:`, ...commands.map((command) => command.join(' '))].join(
      '\n  ',
    ),
  );
  if (canAsk && !(await confirm('Run this now? [Y/n] '))) throw refusal;
  // `apt-get update` fails over any one broken source, so only the outcome counts.
  for (const [program, ...args] of commands) spawnSync(program!, args, { stdio: ['ignore', 2, 2] });
  const left = missingPrograms(programs);
  if (left.length > 0) throw new Error(`The install failed. Install ${listOf(left)}, then run this again.`);
}
