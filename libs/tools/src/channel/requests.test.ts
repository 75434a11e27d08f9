import { expect, test } from '@jest/globals';
import { claudeChannel } from '../claude/channel.js';
import { qwenChannel } from '../qwen/channel.js';
import { ChannelMachine, type Write } from '../testing/channel-machine.js';

const hook = (name: string, command: string, more = {}): Write => [
  '/session/requests.jsonl',
  { hook_event_name: name, session_id: 'main', prompt_id: 'first', tool_input: { command }, ...more },
];
const asks = (command: string, more = {}) => hook('PermissionRequest', command, more);

test.each<[string, Write[], string[]]>([
  ['until it has run', [asks('a'), asks('b'), hook('PostToolUse', 'a')], ['b']],
  ['until it has failed', [asks('a'), hook('PostToolUseFailure', 'a')], []],
  ['when its twin has run', [asks('a'), asks('a'), hook('PostToolUse', 'a')], ['a']],
  ['when another agent has run the same', [asks('a'), hook('PostToolUse', 'a', { agent_id: 'sub' })], ['a']],
  [
    'until the same agent asks in a later turn',
    [asks('a'), asks('b', { agent_id: 'sub' }), asks('c', { prompt_id: 'second' })],
    ['b', 'c'],
  ],
])('a request stays open %s', (_when, writes, open) => {
  for (const channel of [claudeChannel, qwenChannel]) {
    const machine = new ChannelMachine(channel);
    for (const write of writes) machine.append(write).read();
    expect(machine.pending).toEqual(open);
  }
});
