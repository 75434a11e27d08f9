import { JSON_FLAG, LIST, TIMEOUT, wholeNumber, type CommandSpec, type Flag } from '../flags.js';

const PLACE: Flag[] = [
  JSON_FLAG,
  ['--url <url>', 'the page to open, on an origin that the worker allows'],
  ['-s, --session <id|name>', "drive this session's preview (default in a pane: its own)"],
  ['--app <key|name>', 'an app from `muster apps`'],
  ['--machine <id|name>', 'the machine (default: this one, if it has a worker)'],
  ['--target <target>', 'headless, headed or tab (default: headless)'],
  ['--record', 'let pictures of the page leave the machine'],
  ['--spec <json>', 'the whole spec, which the other flags add to'],
  TIMEOUT,
];

const ONE: Flag[] = [JSON_FLAG, ['--drive <id>', 'the drive (default: your current one)']];

export const DRIVES: CommandSpec[] = [
  [
    'drive',
    'check an app in a real browser on its machine',
    [
      ...PLACE,
      ['--plan <file>', 'the steps to take, as JSON; - reads stdin'],
      ['--goal <text>', 'what to find out; with no plan, an agent pursues it'],
      ['--tool <tool>', "that agent (default: the session's, or the machine's first)"],
      ['--persona <text>', 'who that agent should act as'],
      ['--mode <mode>', 'local, or platform: the coordinator feeds the calls, from the plan or from you'],
      ['--max-steps <n>', 'the most steps (default: 50, or as many as the plan has)', wholeNumber(500)],
      ['--confirm-dangerous', "take the plan's destructive steps too"],
      ['--wait', 'print the verdict, and exit 1 unless it is yes'],
    ],
    [
      [
        'call <tool> [args]',
        'run one tool, with its arguments as JSON',
        [...ONE, TIMEOUT, ['--schema', 'print the arguments that it takes']],
      ],
      ['end <met|unmet> [summary]', 'end a drive, saying whether its goal is met', ONE],
      ['stop', 'end a drive with no verdict', ONE],
      ['show', 'show a drive and its steps', [...ONE, TIMEOUT, ['--wait', 'wait for its verdict']]],
      ['save <name>', "save a drive's actions and checks as a plan", ONE],
    ],
  ],
  [
    'drives',
    'list the latest drives',
    [JSON_FLAG, ['-s, --session <id|name>', "only this session's"], ['--all', 'list every drive']],
  ],
  [
    'plans',
    'list your saved plans',
    LIST,
    [
      ['run [name...]', 'run these, or all of them, destructive steps included', PLACE],
      ['add <name> <file>', 'save a plan from a file', [JSON_FLAG, ['--url <url>', 'where it starts']]],
      ['show <name>', 'print one, as a file would have it', [JSON_FLAG]],
      ['remove <name>', 'forget one', [JSON_FLAG]],
    ],
  ],
  [
    'apps',
    'list the apps that can be driven, with their coverage',
    [...LIST, ['--gaps', 'print their gaps as entries for TODO_AGENTS.md']],
  ],
  ['mcp', 'serve sessions and the browser tools over MCP, on stdio', []],
];
