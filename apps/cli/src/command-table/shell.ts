import { JSON_FLAG } from './flags.js';
import type { CommandSpec } from './spec.js';

export const SHELL: CommandSpec[] = [
  {
    usage: 'use [session]',
    summary: 'bind this terminal to a session',
    flags: [
      JSON_FLAG,
      ['-s, --session <session>', 'the same as the argument'],
      ['--none', "drop this terminal's binding"],
    ],
    examples: ['muster use fix'],
  },
  {
    usage: 'whoami',
    summary: "explain this terminal's binding",
    flags: [JSON_FLAG],
    examples: ['muster whoami'],
  },
  {
    usage: 'completion <bash|zsh|fish>',
    summary:
      "print a script that completes commands, flags and names; add your shell's line to its start-up file",
    flags: [],
    examples: [
      'eval "$(muster completion bash)"',
      'eval "$(muster completion zsh)"',
      'muster completion fish | source',
    ],
  },
  {
    usage: 'complete [word...]',
    summary: 'print what the last word of a command line could be',
    flags: [],
    examples: ['muster complete -- send --wa'],
    hidden: true,
  },
];
