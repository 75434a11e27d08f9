import { expect, test } from '@jest/globals';
import { resolveAncestor, resolveOwnerProcess } from './index.js';
import { processTree } from './testing/process-tree.js';

const wrappers = (count: number) => Array<string>(count).fill('env x');

test.each<[string, string[], string | undefined, string | null]>([
  ['an interactive shell', ['-zsh', 'claude'], undefined, 'shell zsh 100'],
  ['a script', ['bash step.sh', 'runner'], undefined, 'shell bash 100'],
  ['an agent behind a tool call', ['timeout 5 x', 'bash -c x', 'claude'], undefined, 'harness claude 102'],
  ['an agent in a runtime', ['sh -c x', 'node /usr/bin/gemini'], undefined, 'harness gemini 101'],
  ['a shell behind npx', ['sh -c muster', 'npm exec muster', 'bash'], undefined, 'shell bash 102'],
  ['a shell behind Muster', ['node dist/apps/cli/src/main.js', 'bash'], undefined, 'shell bash 101'],
  ['an agent with unreadable arguments', ['?codex'], undefined, 'harness codex 100'],
  ['a host with an agent id', ['sh -c x', 'opencode serve'], 'a', 'host opencode 101'],
  ['a host without one', ['sh -c x', 'opencode serve', 'bash'], undefined, null],
  ['a shell with unreadable arguments', ['?bash', 'claude'], 'a', null],
  ['an init process', ['sh -c x', '/lib/systemd/systemd --user', 'bash'], 'a', null],
  ['pid 1', ['nohup x'], 'a', null],
  ['an unreadable parent', [], 'a', null],
  ['the twelfth ancestor', [...wrappers(11), 'bash'], undefined, 'shell bash 111'],
  ['the thirteenth', [...wrappers(12), 'bash'], undefined, null],
])('the anchor for %s', (_, chain, agentId, expected) => {
  const { ppid, lookupProcess, lookupArgs } = processTree(...chain);
  const anchor = resolveAncestor(ppid, lookupProcess, lookupArgs, agentId);
  expect(anchor && `${anchor.type} ${anchor.program} ${anchor.entry.pid}`).toBe(expected);
});

test.each<[string, string[], number | undefined]>([
  ['the first that is neither launcher nor shell', ['node x.js', 'npm exec x', '-zsh', 'sshd', 'x'], 103],
  ['an agent that runs in node', ['bash -c x', 'node /usr/bin/gemini', 'sshd'], 101],
  ['the last read when all are skippable', ['npx x', 'bash'], 101],
  ['the eighth at most', [...wrappers(8), 'sshd'], 107],
  ['nobody when nothing can be read', [], undefined],
])('the owner is %s', (_, chain, pid) => {
  const { ppid, lookupProcess, lookupArgs } = processTree(...chain);
  expect(resolveOwnerProcess(ppid, lookupProcess, lookupArgs)?.pid).toBe(pid);
});
