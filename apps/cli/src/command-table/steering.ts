import { JSON_FLAG, RULES, SESSION } from './flags.js';
import type { CommandSpec, Flag } from './spec.js';

const CHOICE: Flag = ['--choice <id>', 'do it only if this choice is still the open one'];

export const STEERING: CommandSpec[] = [
  {
    usage: 'answer [option...]',
    summary: 'answer the open choice, by option id or label',
    flags: [...SESSION, CHOICE, ['--none', 'pick nothing from a checklist']],
    examples: ['muster answer 1 -s fix', 'muster answer Yes'],
  },
  {
    usage: 'autopilot [on|off]',
    summary: "read or set whether the agent's questions are answered after a countdown",
    flags: SESSION,
    examples: ['muster autopilot on'],
  },
  {
    usage: 'rules',
    summary: "read or replace the owner's answers to shell permission dialogs",
    flags: [
      ...SESSION,
      ...RULES,
      ['--none', 'remove them all', (option) => option.conflicts(['allow', 'deny'])],
    ],
    examples: ['muster rules --allow "npm test" --allow "git diff *" --deny "git push"'],
  },
  {
    usage: 'keys <key...>',
    summary: 'press navigation keys, such as Down Enter',
    flags: [...SESSION, CHOICE],
    examples: ['muster keys Down Enter'],
  },
  {
    usage: 'mode [mode]',
    summary: 'read or set the permission mode',
    flags: SESSION,
    examples: ['muster mode accept-edits'],
  },
  {
    usage: 'interrupt',
    summary: 'stop the running turn',
    flags: SESSION,
    examples: ['muster interrupt -s fix'],
  },
  {
    usage: 'attach',
    summary: "take over the agent's terminal, on any machine; Ctrl-b d detaches",
    flags: SESSION,
    examples: ['muster attach -s fix'],
  },
  {
    usage: 'resume',
    summary: 'continue the conversation after an exit, a reboot or a usage limit',
    flags: SESSION,
    examples: ['muster resume -s fix'],
  },
  {
    usage: 'adopt [pane]',
    summary: 'put a pane of your own tmux under Muster (default: this one)',
    flags: [
      JSON_FLAG,
      ['--pane <target>', 'the same as the argument'],
      ['--socket <path>', "your tmux server's socket (default: the one that `tmux` would use)"],
      ['--tool <tool>', 'the agent, where its process cannot be seen, as over ssh'],
      ['--name <name>', 'a name for the session'],
    ],
    examples: ['muster adopt %3 --name fix'],
  },
];
