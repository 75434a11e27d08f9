import { JSON_FLAG, LIST, TIMEOUT } from './flags.js';
import type { CommandSpec, Flag } from './spec.js';
import { wholeNumber } from './values.js';

const PLACE: Flag[] = [
  JSON_FLAG,
  ['--url <url>', 'the page to open, on an origin that the worker allows'],
  ['-s, --session <session>', "drive this session's preview (default in a pane: its own)"],
  ['--app <app>', 'an app from `muster apps`'],
  ['--machine <machine>', 'the machine (default: this one, if it has a worker)'],
  ['--target <headless|headed|tab>', 'which browser (default: headless)'],
  ['--record', 'let pictures of the page leave the machine'],
  ['--spec <json>', 'the whole spec, which the other flags add to'],
  TIMEOUT,
];

const ONE: Flag[] = [JSON_FLAG, ['--drive <id>', 'the drive (default: your current one)']];

export const DRIVES: CommandSpec[] = [
  {
    usage: 'drive',
    summary: 'check an app in a real browser on its machine',
    flags: [
      ...PLACE,
      ['--plan <file>', 'the steps to take, as JSON; - reads stdin'],
      ['--goal <text>', 'what to find out; with no plan, an agent pursues it'],
      ['--tool <tool>', "that agent (default: the session's, or the machine's first)"],
      ['--persona <text>', 'who that agent should act as'],
      [
        '--mode <local|platform>',
        'local, or platform: the coordinator feeds the calls, from the plan or from you',
      ],
      ['--max-steps <n>', 'the most steps (default: 50, or as many as the plan has)', wholeNumber(500)],
      ['--confirm-dangerous', "take the plan's destructive steps too"],
      ['--wait', 'print the verdict, and exit 1 unless it is yes'],
    ],
    examples: [
      'muster drive --url http://localhost:3000 --plan checkout.json --wait',
      'muster drive -s fix --goal "A guest can check out" --wait',
    ],
    subcommands: [
      {
        usage: 'call <browser-tool> [args]',
        summary: 'run one browser tool, with its arguments as JSON',
        flags: [...ONE, TIMEOUT, ['--schema', 'print the arguments that it takes']],
        examples: ['muster drive call browser.snapshot'],
      },
      {
        usage: 'end <met|unmet> [summary]',
        summary: 'end a drive, saying whether its goal is met',
        flags: ONE,
        examples: ['muster drive end met "The order was placed"'],
      },
      {
        usage: 'stop',
        summary: 'end a drive with no verdict',
        flags: ONE,
        examples: ['muster drive stop'],
      },
      {
        usage: 'show',
        summary: 'show a drive and its steps',
        flags: [...ONE, TIMEOUT, ['--wait', 'wait for its verdict']],
        examples: ['muster drive show --wait'],
      },
      {
        usage: 'save <name>',
        summary: "save a drive's actions and checks as a plan",
        flags: ONE,
        examples: ['muster drive save checkout'],
      },
    ],
  },
  {
    usage: 'drives',
    summary: 'list the latest drives',
    flags: [JSON_FLAG, ['-s, --session <session>', "only this session's"], ['--all', 'list every drive']],
    examples: ['muster drives -s fix'],
  },
  {
    usage: 'plans',
    summary: 'list your saved plans',
    flags: LIST,
    examples: ['muster plans'],
    subcommands: [
      {
        usage: 'run [plan...]',
        summary: 'run these, or all of them, destructive steps included',
        flags: PLACE,
        examples: ['muster plans run checkout -s fix'],
      },
      {
        usage: 'add <name> <file>',
        summary: 'save a plan from a file',
        flags: [JSON_FLAG, ['--url <url>', 'where it starts']],
        examples: ['muster plans add checkout checkout.json'],
      },
      {
        usage: 'show <plan>',
        summary: 'print one, as a file would have it',
        flags: [JSON_FLAG],
        examples: ['muster plans show checkout > checkout.json'],
      },
      {
        usage: 'remove <plan>',
        summary: 'forget one',
        flags: [JSON_FLAG],
        examples: ['muster plans remove checkout'],
      },
    ],
  },
  {
    usage: 'apps',
    summary: 'list the apps that can be driven, with their coverage',
    flags: [...LIST, ['--gaps', 'print their gaps as entries for TODO_AGENTS.md']],
    examples: ['muster apps --gaps >> TODO_AGENTS.md'],
  },
  {
    usage: 'mcp',
    summary: 'serve sessions and the browser tools over MCP, on stdio',
    flags: [],
    examples: ['claude mcp add muster -- muster mcp'],
  },
];
