import { SESSION, SESSIONS, START, TIMEOUT } from './flags.js';
import type { CommandSpec } from './spec.js';
import { seconds } from './values.js';

export const WORK: CommandSpec[] = [
  {
    usage: 'run [prompt]',
    summary: 'start a session, print its reply and finish; - reads stdin, and tool arguments follow --',
    flags: [...START, TIMEOUT],
    examples: [
      'muster run "Explain this repository" --tool claude',
      'muster run - --tool codex --repo git@github.com:acme/app.git --pr < task.md',
    ],
  },
  {
    usage: 'start [prompt]',
    summary: 'start a session and print it; - reads stdin, and tool arguments follow --',
    flags: START,
    examples: [
      'muster start --tool claude --name fix --dir ~/app',
      'muster start "Fix the flaky test" --tool codex --worktree -- --model o3',
    ],
  },
  {
    usage: 'send <text>',
    summary: 'queue a prompt; - reads stdin',
    flags: [
      ...SESSION,
      ['--wait', "print that turn's reply"],
      TIMEOUT,
      ['--key <key>', 'an idempotency key: the same key gives the same turn'],
      ['--expires-in <seconds>', 'cancel it unless it is typed within this long', seconds],
      ['--command', "send it as one of the tool's slash commands, not as text"],
    ],
    examples: ['muster send "Now add a test" --wait', 'muster send - -s fix < review.md'],
  },
  {
    usage: 'wait',
    summary: 'wait until a session is idle with nothing queued',
    flags: [
      ...SESSIONS,
      TIMEOUT,
      ['--turn <id>', 'wait for this turn instead, and print its reply', (option) => option.conflicts('any')],
      ['--any', 'return with the first of several sessions'],
    ],
    examples: ['muster wait --timeout 10m', 'muster wait --any -s fix -s docs'],
  },
  {
    usage: 'cancel <turn>',
    summary: 'withdraw a turn that has not been typed',
    flags: SESSION,
    examples: ['muster cancel TURN_ID'],
  },
  {
    usage: 'finish',
    summary: 'end a session as done, with its handoff',
    flags: [...SESSIONS, TIMEOUT],
    examples: ['muster finish -s fix'],
  },
  {
    usage: 'stop',
    summary: 'end a session as stopped, with no handoff',
    flags: [...SESSIONS, TIMEOUT],
    examples: ['muster stop -s fix -s docs'],
  },
  {
    usage: 'signal <tag>',
    summary: "the agent's voice, such as set-session-name or ready-for-merge; the body is on stdin",
    flags: SESSION,
    examples: ['echo "Fix the flaky test" | muster signal set-session-name'],
  },
];
