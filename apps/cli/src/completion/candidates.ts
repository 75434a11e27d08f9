import type { Command, Option } from 'commander';

/** The values that exist of a kind, such as `session`. */
export type Names = (kind: string) => Promise<string[]>;

interface Position {
  command: Command;
  /** How many of its arguments have been given. */
  given: number;
  /** A flag that has yet to get its value. */
  open?: Option;
}

function advance({ command, given, open }: Position, word: string): Position {
  // Bash makes a word of the `=` in `--flag=value`.
  if (open) return { command, given, open: word === '=' ? open : undefined };
  if (/^-./.test(word)) {
    const flag = command.options.find(({ short, long }) => word === short || word === long);
    return { command, given, open: flag?.required ? flag : undefined };
  }
  const subcommand = given === 0 && command.commands.find((each) => each.name() === word);
  return subcommand ? { command: subcommand, given: 0 } : { command, given: given + 1 };
}

function valuesOf(kind: string, names: Names): Promise<string[]> | string[] {
  return kind.includes('|') ? kind.split('|') : names(kind);
}

async function wordsAt({ command, given, open }: Position, last: string, names: Names): Promise<string[]> {
  if (open) return open.argChoices ?? valuesOf(/<(.*)>/.exec(open.flags)![1]!, names);
  const help = command.createHelp();
  if (last.startsWith('-')) return help.visibleOptions(command).map(({ long }) => long!);
  const all = command.registeredArguments;
  const argument = all[given] ?? all.find(({ variadic }) => variadic);
  if (argument) return valuesOf(argument.name(), names);
  return given === 0 ? help.visibleCommands(command).map((each) => each.name()) : [];
}

/** What the last of `words`, which may be empty, could become. */
export async function candidates(program: Command, words: string[], names: Names): Promise<string[]> {
  const last = words.at(-1) ?? '';
  const before = words.slice(0, -1);
  if (before.includes('--')) return [];
  const found = await wordsAt(before.reduce(advance, { command: program, given: 0 }), last, names);
  return [...new Set(found)].filter((word) => word.startsWith(last));
}
