import { expect } from '@jest/globals';
import type { Channel } from '../channel/channel.js';
import {
  captured,
  ChannelMachine,
  finished,
  submitted,
  usageOf,
  type Launch,
  type Write,
} from './channel-machine.js';

/** The prompts of the session that each tool's `channel-session.jsonl` was captured from. */
export const script = {
  unicode: [submitted('[[say:one\\n\\ntwö 🙂]]'), finished('one\n\ntwö 🙂')],
  pasted: [submitted(expect.stringMatching(/^a\nb\nc\nd\ne\nf\n\[\[say:pasted]] ?$/)), finished('pasted')],
  approved: [submitted('[[sh:touch a]]'), finished('The tool call is finished.')],
  refused: submitted('[[sh:touch b]]'),
  silent: submitted('[[slow:9000]]'),
  streaming: submitted(expect.stringMatching(/^\[\[drip]]/)),
  failing: submitted('[[err]]'),
  queued: [
    submitted('[[slow:2000]] [[say:first]]'),
    finished('first'),
    submitted('[[say:second]]'),
    finished('second'),
  ],
  subAgent: [submitted(expect.stringMatching(/^\[\[tool:/)), finished('The tool call is finished.')],
  afterClear: [submitted('[[say:fresh]]'), finished('fresh')],
};

export const conversationIn = (transcript: RegExp) => ({
  type: 'conversation',
  id: expect.any(String),
  transcript: expect.stringMatching(transcript),
});

export const capture = (testUrl: string, name: string) =>
  captured(new URL(`testing/channel-${name}.jsonl`, testUrl));

/** What a launch reports when it finds an earlier one's files, and is read after each of its own writes. */
export function afterResume(channel: Channel<any>, earlier: Write[], resumed: Write[], launch?: Launch) {
  const history = earlier.filter(([path]) => !path.startsWith('/session/'));
  const machine = new ChannelMachine(channel, launch).append(...history);
  const events = [...resumed.flatMap((write) => machine.append(write).read()), ...machine.wake()];
  return { events: events.filter(({ type }) => type !== 'conversation'), usage: machine.totalUsage };
}

export const onlyItsOwnTurn = {
  events: [submitted('[[recall]]'), { type: 'finished', reply: expect.any(String) }],
  usage: usageOf(1),
};
