// The flags that several commands share.
import type { Flag } from './spec.js';
import { dollars, onlyOnce, repeated, seconds, wholeNumber } from './values.js';

export const JSON_FLAG: Flag = ['--json', 'print one JSON value'];

export const SESSION: Flag[] = [
  JSON_FLAG,
  ['-s, --session <session>', "the session, by id or name (default: this terminal's)", onlyOnce],
];

export const SESSIONS: Flag[] = [
  JSON_FLAG,
  ['-s, --session <session>', "a session, by id or name, repeatable (default: this terminal's)", repeated],
];

export const TIMEOUT: Flag = [
  '--timeout <seconds>',
  'give up waiting after this long, with exit code 4',
  seconds,
];

/** For a list that the CLI always reads whole. */
export const LIST: Flag[] = [
  JSON_FLAG,
  ['--all', 'the same: every page is read', (option) => option.hideHelp()],
];

export const WORKER: Flag[] = [
  ['--name <name>', "the machine's name, set when it joins (default: its host name)"],
  ['--label <key=value>', 'a label to pick this machine by, repeatable', repeated],
  ['--root <dir>', 'a folder that sessions may work under, repeatable (default: your home)', repeated],
  ['--capacity <n>', 'the most agents to run at once (default: no limit)', wholeNumber(100_000)],
  ['--tool-path <tool=path>', 'the program to run for a tool that PATH lacks, repeatable', repeated],
  ['--allow-origin <url>', 'an origin that drives may open, repeatable', repeated],
  ['--browser <path>', 'the Chromium or Chrome for drives, where PATH lacks it'],
  ['--debug-url <url>', "your own browser's debugging endpoint, for drives of an open tab"],
  ['--allow-bypass', 'let sessions use the mode that approves everything'],
  ['--share', 'let every member start sessions on this machine'],
];

export const JOIN: Flag[] = [
  ['--join <url>', "the coordinator's address"],
  ['--token <token>', 'a token from `muster machines invite`', (option) => option.env('MUSTER_JOIN_TOKEN')],
  ['--allow-http', 'allow plain HTTP to a coordinator that is not on loopback'],
  ['--fresh', "with no other flags, use the defaults and not the last start's flags"],
];

export const RULES: Flag[] = [
  ['--allow <command>', 'approve this shell command; a final * takes more plain words; repeatable', repeated],
  ['--deny <words>', 'refuse any shell command that has these words, repeatable', repeated],
];

function group(heading: string, flags: Flag[]): Flag[] {
  return flags.map(([name, description, refine]) => [
    name,
    description,
    (option) => (refine?.(option) ?? option).helpGroup(`${heading}:`),
  ]);
}

const HANDOFF: Flag[] = [
  ['--worktree', 'work in a new worktree and branch of the repository at --dir'],
  ['--push', 'push its branch when it finishes'],
  ['--pr', 'push, and open a draft pull request'],
  ['--merge', 'open a pull request, and merge it once the agent says so and checks pass'],
  ['--no-push', 'do none of that, whatever muster.yaml says', (option) => option.conflicts(['pr', 'merge'])],
  ['--follow-up', 'before handoff, have a child session queue follow-up work'],
  ['--fix-ci', 'with --merge, send red checks back to the agent'],
  ['--queue', 'work through the open entries of TODO_AGENTS.md'],
  ['--cloud', 'push an anchor commit, and adopt the branch that an outside agent grows from it'],
];

const UNWATCHED: Flag[] = [
  ['--autopilot', "take the recommended answer to the agent's questions after a countdown"],
  ['--unattended', 'take it at once'],
  ...RULES,
  ['--max-cost <dollars>', 'stop once it has cost this much', dollars],
  ['--max-tokens <n>', 'stop once it has used this many tokens', wholeNumber(Number.MAX_SAFE_INTEGER)],
  ['--max-turns <n>', 'stop after this many turns', wholeNumber(1_000_000)],
  ['--max-time <seconds>', 'stop after this long, such as 30m', seconds],
  ['--max-idle <seconds>', 'stop once it has been idle this long', seconds],
];

export const START: Flag[] = [
  JSON_FLAG,
  ['--tool <tool>', "the agent to run, such as claude, codex or demo (default: the project's)"],
  ['--name <name>', 'a name for the session'],
  [
    '--dir <dir>',
    'where the agent works (default: here, or the first root of another machine)',
    (option) => option.conflicts(['repo', 'project']),
  ],
  ['--repo <url>', 'work in a new worktree of this repository, on the least loaded machine'],
  ['--project <project>', "the same for a project's repository, with its defaults"],
  [
    '--machine <machine>',
    'the machine (default: this one, if it has a worker)',
    (option) => option.conflicts('label'),
  ],
  ['--label <key=value>', 'pick the least loaded machine that has this label, repeatable', repeated],
  ['--mode <mode>', 'the permission mode, such as manual, accept-edits or plan'],
  ['--env <key[=value]>', 'a variable for the agent, repeatable; a bare key passes on your own', repeated],
  ['--relaunch', 'resume the conversation if the agent dies, at most 3 times in 10 minutes'],
  ['--resume-after-limit', 'tell the agent to continue when a usage limit ends'],
  ...group('Worktree and handoff', HANDOFF),
  ...group('While nobody watches', UNWATCHED),
];
