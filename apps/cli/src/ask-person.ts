import { ApiError, type MusterClient } from '#client';
import type { Choice, Session } from '#protocol';
import { CliError } from './exit.js';
import { describeChoice } from './output/describe-session.js';
import { note } from './output/print.js';
import { progress } from './output/progress.js';

/** Null for a line that says nothing. */
function pickOf({ multi, options }: Choice, line: string): string | string[] | null {
  if (line === '') return null;
  if (!multi || options.some(({ label }) => label === line)) return line;
  return line === 'none' ? [] : line.split(',').map((part) => part.trim());
}

/** Puts the open choice to the person at this terminal. False where there is no choice, or no person. */
export async function askPerson(client: MusterClient, { id, name, choice }: Session): Promise<boolean> {
  if (!choice || !process.stdin.isTTY || !process.stderr.isTTY) return false;
  const { createInterface } = await import('node:readline/promises');
  progress();
  note(describeChoice(choice));
  if (choice.file) note(`To read ${choice.file}: muster show --file -s ${name}`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const line = await terminal
    .question(choice.multi ? 'Your answers, with commas between, or none: ' : 'Your answer: ')
    .catch(() => null);
  terminal.close();
  if (line === null)
    throw new CliError('needsPerson', `It is still open. Answer it with \`muster answer OPTION -s ${id}\`.`);
  try {
    const option = pickOf(choice, line.trim());
    if (option) await client.answer(id, { option, choice: choice.id });
  } catch (error) {
    if (!(error instanceof ApiError) || error.problem.code === 'E_FORBIDDEN') throw error;
    note(error.message);
  }
  return true;
}
