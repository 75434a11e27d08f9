import { JSON_FLAG, LIST, SESSION } from './flags.js';
import type { CommandSpec, Flag } from './spec.js';
import { moment, repeated, required } from './values.js';

const ROLES = ['admin', 'member', 'viewer'];

const OF_USER: Flag = ['--user <user>', "another user's, for an admin"];

export const TEAM: CommandSpec[] = [
  {
    usage: 'login <url>',
    summary: 'save a login for a coordinator',
    flags: [JSON_FLAG, ['--token <token>', 'your token (default: read it from stdin)']],
    examples: ['muster login https://muster.example.com'],
  },
  {
    usage: 'users',
    summary: 'list the users',
    flags: LIST,
    examples: ['muster users'],
    subcommands: [
      {
        usage: 'add <name>',
        summary: 'add a user and print their token',
        flags: [
          JSON_FLAG,
          ['--role <role>', 'what they may do', (option) => option.choices(ROLES).default('member')],
        ],
        examples: ['muster users add USER --role viewer'],
      },
      {
        usage: `role <user> <${ROLES.join('|')}>`,
        summary: "change a user's role",
        flags: [JSON_FLAG],
        examples: ['muster users role USER admin'],
      },
      {
        usage: 'remove <user>',
        summary: 'remove a user and revoke their tokens',
        flags: [JSON_FLAG],
        examples: ['muster users remove USER'],
      },
    ],
  },
  {
    usage: 'tokens',
    summary: 'list your tokens',
    flags: [...LIST, OF_USER],
    examples: ['muster tokens'],
    subcommands: [
      {
        usage: 'add <name>',
        summary: 'make a token and print it',
        flags: [JSON_FLAG, OF_USER],
        examples: ['muster tokens add ci'],
      },
      {
        usage: 'revoke <name>',
        summary: 'revoke a token at once',
        flags: [JSON_FLAG, OF_USER],
        examples: ['muster tokens revoke ci'],
      },
    ],
  },
  {
    usage: 'grant <user> <none|view|prompt|control>',
    summary: "set a user's access to a session",
    flags: SESSION,
    examples: ['muster grant USER control -s fix'],
  },
  {
    usage: 'projects',
    summary: 'list the projects',
    flags: LIST,
    examples: ['muster projects'],
    subcommands: [
      {
        usage: 'add <name>',
        summary: 'name a repository and its defaults, or replace them',
        flags: [
          JSON_FLAG,
          ['--repo <url>', 'its repository', required],
          ['--tool <tool>', 'the default agent'],
          ['--mode <mode>', 'the default permission mode'],
          ['--label <key=value>', 'a label that its machines must have, repeatable', repeated],
        ],
        examples: ['muster projects add app --repo git@github.com:acme/app.git --tool claude'],
      },
      {
        usage: 'remove <project>',
        summary: 'forget a project',
        flags: [JSON_FLAG],
        examples: ['muster projects remove app'],
      },
    ],
  },
  {
    usage: 'webhooks',
    summary: 'list where notifications are posted, and how the last one went',
    flags: LIST,
    examples: ['muster webhooks'],
    subcommands: [
      {
        usage: 'add <name>',
        summary: 'post notifications to a URL, and print the signing secret',
        flags: [
          JSON_FLAG,
          ['--url <url>', 'where to post; - reads stdin, for a URL that holds a secret', required],
          [
            '--format <format>',
            'the body',
            (option) => option.choices(['standard', 'slack']).default('standard'),
          ],
          ['--type <type>', 'only this type, such as session.waiting, repeatable', repeated],
        ],
        examples: ['muster webhooks add chat --format slack --url - < url.txt'],
      },
      {
        usage: 'remove <webhook>',
        summary: 'stop posting to it',
        flags: [JSON_FLAG],
        examples: ['muster webhooks remove chat'],
      },
      {
        usage: 'test <webhook>',
        summary: 'post a test message now',
        flags: [JSON_FLAG],
        examples: ['muster webhooks test chat'],
      },
    ],
  },
  {
    usage: 'audit',
    summary: 'print the latest of who did what',
    flags: [
      JSON_FLAG,
      ['-s, --session <session>', 'only in this session'],
      ['--user <user>', 'only by this user and their agents'],
      ['--action <action>', 'only this action, such as prompt, answer, keys, grant or refusal'],
      ['--since <time>', 'only from this time, such as 2h or 2027-01-31', moment],
      ['--until <time>', 'only before this time', moment],
      ['--all', 'print every match'],
    ],
    examples: ['muster audit --action answer --since 2h'],
  },
];
