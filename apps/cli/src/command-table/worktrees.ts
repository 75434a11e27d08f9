import { SESSION } from './flags.js';
import type { CommandSpec } from './spec.js';

export const WORKTREES: CommandSpec[] = [
  {
    usage: 'diff',
    summary: "print a session's changes, committed or not",
    flags: [...SESSION, ['--stat', 'list only the files']],
    examples: ['muster diff -s fix --stat'],
  },
  {
    usage: 'arm <none|push|pr>',
    summary: 'set what its handoff does; a merge is armed at the start, or made with `muster merge`',
    flags: SESSION,
    examples: ['muster arm pr -s fix'],
  },
  {
    usage: 'handoff',
    summary: 'hand off a session that has ended, as it is armed',
    flags: SESSION,
    examples: ['muster handoff -s fix'],
  },
  {
    usage: 'merge',
    summary: "merge an ended session's work, on your word, once its checks pass",
    flags: SESSION,
    examples: ['muster merge -s fix'],
  },
  {
    usage: 'lock',
    summary: 'keep agents and `rm` out of its worktree while the calling program lives',
    flags: SESSION,
    examples: ['muster lock -s fix'],
  },
  {
    usage: 'unlock',
    summary: 'release that lock',
    flags: SESSION,
    examples: ['muster unlock -s fix'],
  },
  {
    usage: 'rm',
    summary: "remove a session's worktree and branch, unless that would destroy work",
    flags: [...SESSION, ['--force', 'stop its agent, and destroy unsaved work']],
    examples: ['muster rm -s fix'],
  },
];
