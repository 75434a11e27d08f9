import type { Option } from 'commander';

export type Refine = (option: Option) => Option;

/** The name of a value, such as `<session>`, tells the shell's completion what to offer. */
export type Flag = [flags: string, description: string, refine?: Refine];

export type Variable = [name: string, meaning: string];

/** One command. Its help, its completion and its entry in docs/commands.md are all made from this. */
export interface CommandSpec {
  /** An argument written as `<on|off>` takes only those words. */
  usage: string;
  summary: string;
  flags: Flag[];
  examples: [string, ...string[]];
  variables?: Variable[];
  subcommands?: CommandSpec[];
  /** For a command that only Muster's own scripts call. */
  hidden?: boolean;
}
