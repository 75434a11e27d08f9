import { expect } from '@jest/globals';
import type { Channel } from '../channel.js';
import {
  captured,
  finished,
  forAnyRestarts,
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

/** Checks that a launch which finds an earlier one's files reports its own one turn, and no more. */
export function expectCleanResume(
  channel: Channel<any>,
  earlier: Write[],
  resumed: Write[],
  launch?: Launch,
) {
  const history = earlier.filter(([path]) => !path.startsWith('/session/'));
  const check: Parameters<typeof forAnyRestarts>[2] = (events, usage) => {
    const turns = events.filter(({ type }) => type !== 'conversation');
    expect(turns).toEqual([submitted('[[recall]]'), finished(expect.any(String))]);
    expect(usage).toEqual(usageOf(1));
  };
  forAnyRestarts(channel, [...history, ...resumed], check, launch);
}
