import type { Command } from 'commander';
import { candidates } from '../completion/candidates.js';
import { namesOf } from '../completion/names.js';
import { print } from '../output/print.js';

export default async function complete(words: string[], _options: unknown, command: Command): Promise<void> {
  for (const word of await candidates(command.parent!, words, namesOf)) print(word);
}
