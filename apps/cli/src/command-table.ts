import { DEFAULT_PORT } from '#protocol/plain';
import { DRIVES } from './drives/command-table.js';
import {
  JOIN,
  JSON_FLAG,
  LIST,
  moment,
  repeated,
  required,
  RULES,
  seconds,
  SESSION,
  SESSIONS,
  START,
  TIMEOUT,
  wholeNumber,
  WORKER,
  type CommandSpec,
  type Flag,
} from './flags.js';

const port = wholeNumber(65535);
const ROLES = ['admin', 'member', 'viewer'];
const CHOICE: Flag = ['--choice <id>', 'do it only if this choice is still the open one'];
const OF_USER: Flag = ['--user <name>', "another user's, for an admin"];

const WORK: CommandSpec[] = [
  [
    'run [prompt]',
    'start a session, print its reply and finish; - reads stdin, and tool arguments follow --',
    [...START, TIMEOUT],
  ],
  ['start [prompt]', 'start a session and print it; - reads stdin, and tool arguments follow --', START],
  [
    'send <text>',
    'queue a prompt; - reads stdin',
    [
      ...SESSION,
      ['--wait', "print that turn's reply"],
      TIMEOUT,
      ['--key <key>', 'an idempotency key: the same key gives the same turn'],
      ['--expires-in <seconds>', 'cancel it unless it is typed within this long', seconds],
      ['--command', "send it as one of the tool's slash commands, not as text"],
    ],
  ],
  [
    'wait',
    'wait until a session is idle with nothing queued',
    [
      ...SESSIONS,
      TIMEOUT,
      ['--turn <id>', 'wait for this turn instead, and print its reply', (option) => option.conflicts('any')],
      ['--any', 'return with the first of several sessions'],
    ],
  ],
  ['cancel <turn>', 'withdraw a turn that has not been typed', SESSION],
  ['finish', 'end a session as done, with its handoff', [...SESSIONS, TIMEOUT]],
  ['stop', 'end a session as stopped, with no handoff', SESSIONS],
  [
    'signal <tag>',
    "the agent's voice, such as set-session-name or ready-for-merge; the body is on stdin",
    SESSION,
  ],
];

const WORKTREES: CommandSpec[] = [
  ['diff', "print a session's changes, committed or not", [...SESSION, ['--stat', 'list only the files']]],
  ['arm <level>', 'set what its handoff does: none, push or pr', SESSION],
  ['handoff', 'hand off a session that has ended, as it is armed', SESSION],
  ['merge', "merge an ended session's work, on your word, once its checks pass", SESSION],
  ['lock', 'keep agents and `rm` out of its worktree while the calling program lives', SESSION],
  ['unlock', 'release that lock', SESSION],
  [
    'rm',
    "remove a session's worktree and branch, unless that would destroy work",
    [...SESSION, ['--force', 'stop its agent, and destroy unsaved work']],
  ],
];

const STEERING: CommandSpec[] = [
  [
    'answer [option...]',
    'answer the open choice, by option id or label',
    [...SESSION, CHOICE, ['--none', 'pick nothing from a checklist']],
  ],
  ['autopilot [on|off]', "read or set whether the agent's questions are answered after a countdown", SESSION],
  [
    'rules',
    "read or replace the owner's answers to shell permission dialogs",
    [...SESSION, ...RULES, ['--none', 'remove them all', (option) => option.conflicts(['allow', 'deny'])]],
  ],
  ['keys <key...>', 'press navigation keys, such as Down Enter', [...SESSION, CHOICE]],
  ['mode [mode]', 'read or set the permission mode', SESSION],
  ['interrupt', 'stop the running turn', SESSION],
  ['attach', "take over the agent's terminal, on any machine; Ctrl-b d detaches", SESSION],
  ['resume', 'continue the conversation after an exit, a reboot or a usage limit', SESSION],
  [
    'adopt [pane]',
    'put a pane of your own tmux under Muster (default: this one)',
    [
      JSON_FLAG,
      ['--pane <target>', 'the same as the argument'],
      ['--socket <path>', "your tmux server's socket (default: the one that `tmux` would use)"],
      ['--tool <tool>', 'the agent, where its process cannot be seen, as over ssh'],
      ['--name <name>', 'a name for the session'],
    ],
  ],
];

const VIEWS: CommandSpec[] = [
  ['inbox', 'list the sessions that need you', LIST],
  [
    'ls',
    'list the latest sessions that have not ended',
    [JSON_FLAG, ['--all', 'list every session, ended ones too']],
  ],
  [
    'show',
    'show one session',
    [
      ...SESSION,
      ['--file', 'print the file that its open choice is about'],
      ['--views', "print the agent's documents", (option) => option.conflicts('file')],
    ],
  ],
  [
    'capture',
    "print a session's screen",
    [
      ...SESSION,
      ['--history <rows>', 'add this much scrollback', wholeNumber(2000)],
      ['--ansi', 'keep the colours'],
    ],
  ],
  ['turns', "list a session's latest turns", [...SESSION, ['--all', 'list every turn']]],
  [
    'events',
    "print a session's latest events",
    [
      ...SESSION,
      ['--all', 'print every event'],
      ['--after <seq>', 'print every event after this one', wholeNumber(2 ** 31 - 1)],
      ['-f, --follow', 'keep printing until the session ends; with --json, one event a line'],
    ],
  ],
  [
    'usage',
    'add up tokens and cost',
    [
      ...LIST,
      [
        '--by <what>',
        'a row for each of these',
        (option) => option.choices(['session', 'user', 'project', 'tool', 'day']).default('session'),
      ],
      ['-s, --session <id|name>', 'only this session'],
      ['--since <time>', 'only sessions begun from this time, such as 7d or 2027-01-31', moment],
      ['--until <time>', 'only those begun before this time', moment],
    ],
  ],
  [
    'explain <file>',
    'read a saved screen, with no server; - reads stdin',
    [
      JSON_FLAG,
      ['--tool <tool>', 'the agent that drew it', required],
      ['--title <text>', "the pane's title"],
    ],
  ],
];

const SERVERS: CommandSpec[] = [
  [
    'up',
    'run Postgres, Redis, a coordinator and a worker here',
    [
      JSON_FLAG,
      ['--port <n>', `the coordinator's port (default: ${DEFAULT_PORT}, or any that is free)`, port],
      ['--detach', 'return once it is ready, and leave it running'],
      ['--no-worker', 'run no worker on this machine'],
      ...WORKER,
    ],
  ],
  ['down', 'stop what `up` runs; the agents keep running', [JSON_FLAG]],
  [
    'coordinator',
    'run the server alone, from DATABASE_URL and REDIS_URL',
    [
      ['--port <n>', 'the port to listen on', (option) => port(option).default(DEFAULT_PORT)],
      ['--host <address>', 'the address to listen on', (option) => option.default('127.0.0.1')],
    ],
  ],
  [
    'worker',
    'run a worker in the foreground, joining the first time',
    [...JOIN, ...WORKER],
    [
      [
        'install',
        'write a systemd or launchd unit for it',
        [...JOIN, ...WORKER, ['--print', 'print the unit, and write nothing']],
      ],
    ],
  ],
  [
    'machines',
    'list the machines',
    LIST,
    [
      [
        'invite',
        'mint a one-use join token',
        [JSON_FLAG, ['--owner <user>', 'who will own the machine (default: you)']],
      ],
      ['drain <machine>', 'place no new sessions on it', [JSON_FLAG, ['--undo', 'take new sessions again']]],
      [
        'remove <machine>',
        'revoke its key',
        [JSON_FLAG, ['--force', 'also end its sessions, leaving their agents running']],
      ],
    ],
  ],
  ['dashboard', 'print a one-time link that logs a browser in', [JSON_FLAG]],
  ['doctor', 'say what is wrong here, and how to fix it', [JSON_FLAG]],
];

const TEAM: CommandSpec[] = [
  [
    'login <url>',
    'save a login for a coordinator',
    [JSON_FLAG, ['--token <token>', 'your token (default: read it from stdin)']],
  ],
  [
    'users',
    'list the users',
    LIST,
    [
      [
        'add <name>',
        'add a user and print their token',
        [
          JSON_FLAG,
          ['--role <role>', 'what they may do', (option) => option.choices(ROLES).default('member')],
        ],
      ],
      ['role <name> <role>', `make a user one of ${ROLES.join(', ')}`, [JSON_FLAG]],
      ['remove <name>', 'remove a user and revoke their tokens', [JSON_FLAG]],
    ],
  ],
  [
    'tokens',
    'list your tokens',
    [...LIST, OF_USER],
    [
      ['add <name>', 'make a token and print it', [JSON_FLAG, OF_USER]],
      ['revoke <name>', 'revoke a token at once', [JSON_FLAG, OF_USER]],
    ],
  ],
  ['grant <user> <level>', 'give a user none, view, prompt or control of a session', SESSION],
  [
    'projects',
    'list the projects',
    LIST,
    [
      [
        'add <name>',
        'name a repository and its defaults, or replace them',
        [
          JSON_FLAG,
          ['--repo <url>', 'its repository', required],
          ['--tool <tool>', 'the default agent'],
          ['--mode <mode>', 'the default permission mode'],
          ['--label <key=value>', 'a label that its machines must have, repeatable', repeated],
        ],
      ],
      ['remove <name>', 'forget a project', [JSON_FLAG]],
    ],
  ],
  [
    'webhooks',
    'list where notifications are posted, and how the last one went',
    LIST,
    [
      [
        'add <name>',
        'post notifications to a URL, and print the signing secret',
        [
          JSON_FLAG,
          ['--url <url>', 'where to post; - reads stdin, for a URL that holds a secret', required],
          [
            '--format <format>',
            'the body',
            (option) => option.choices(['standard', 'slack']).default('standard'),
          ],
          ['--type <type>', 'only this type, such as session.waiting, repeatable', repeated],
        ],
      ],
      ['remove <name>', 'stop posting to it', [JSON_FLAG]],
      ['test <name>', 'post a test message now', [JSON_FLAG]],
    ],
  ],
  [
    'audit',
    'print the latest of who did what',
    [
      JSON_FLAG,
      ['-s, --session <id|name>', 'only in this session'],
      ['--user <name>', 'only by this user and their agents'],
      ['--action <action>', 'only this action, such as prompt, answer, keys, grant or refusal'],
      ['--since <time>', 'only from this time, such as 2h or 2027-01-31', moment],
      ['--until <time>', 'only before this time', moment],
      ['--all', 'print every match'],
    ],
  ],
  [
    'use [session]',
    'bind this terminal to a session',
    [
      JSON_FLAG,
      ['-s, --session <id|name>', 'the same as the argument'],
      ['--none', "drop this terminal's binding"],
    ],
  ],
  ['whoami', "explain this terminal's binding", [JSON_FLAG]],
];

export const COMMAND_GROUPS = {
  'Working with agents': WORK,
  Steering: STEERING,
  Looking: VIEWS,
  'Worktrees and pull requests': WORKTREES,
  'Browser drives and MCP': DRIVES,
  'Running Muster': SERVERS,
  'The team': TEAM,
};
