import { JSON_FLAG, LIST, SESSION } from './flags.js';
import type { CommandSpec } from './spec.js';
import { moment, required, wholeNumber } from './values.js';

export const VIEWS: CommandSpec[] = [
  {
    usage: 'inbox',
    summary: 'list the sessions that need you',
    flags: LIST,
    examples: ['muster inbox'],
  },
  {
    usage: 'ls',
    summary: 'list the latest sessions that have not ended',
    flags: [JSON_FLAG, ['--all', 'list every session, ended ones too']],
    examples: ['muster ls --all'],
  },
  {
    usage: 'show',
    summary: 'show one session',
    flags: [
      ...SESSION,
      ['--file', 'print the file that its open choice is about'],
      ['--views', "print the agent's documents", (option) => option.conflicts('file')],
    ],
    examples: ['muster show -s fix --json'],
  },
  {
    usage: 'capture',
    summary: "print a session's screen",
    flags: [
      ...SESSION,
      ['--history <rows>', 'add this much scrollback', wholeNumber(2000)],
      ['--ansi', 'keep the colours'],
    ],
    examples: ['muster capture -s fix --history 200'],
  },
  {
    usage: 'turns',
    summary: "list a session's latest turns",
    flags: [...SESSION, ['--all', 'list every turn']],
    examples: ['muster turns -s fix'],
  },
  {
    usage: 'events',
    summary: "print a session's latest events",
    flags: [
      ...SESSION,
      ['--all', 'print every event'],
      ['--after <seq>', 'print every event after this one', wholeNumber(2 ** 31 - 1)],
      ['-f, --follow', 'keep printing until the session ends; with --json, one event a line'],
    ],
    examples: ['muster events -s fix --follow'],
  },
  {
    usage: 'usage',
    summary: 'add up tokens and cost',
    flags: [
      ...LIST,
      [
        '--by <what>',
        'a row for each of these',
        (option) => option.choices(['session', 'user', 'project', 'tool', 'day']).default('session'),
      ],
      ['-s, --session <session>', 'only this session'],
      ['--since <time>', 'only sessions begun from this time, such as 7d or 2027-01-31', moment],
      ['--until <time>', 'only those begun before this time', moment],
    ],
    examples: ['muster usage --by user --since 7d'],
  },
  {
    usage: 'explain <file>',
    summary: 'read a saved screen, with no server; - reads stdin',
    flags: [
      JSON_FLAG,
      ['--tool <tool>', 'the agent that drew it', required],
      ['--title <text>', "the pane's title"],
    ],
    examples: ['muster capture -s fix | muster explain - --tool claude'],
  },
];
