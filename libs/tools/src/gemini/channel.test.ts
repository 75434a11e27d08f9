import { expect, test } from '@jest/globals';
import {
  ChannelMachine,
  failed,
  finished,
  forAnyRestarts,
  interrupted,
  planOf,
  usageOf,
  type Write,
} from '../testing/channel-machine.js';
import { capture, conversationIn, expectCleanResume, script } from '../testing/channel-script.js';
import { geminiChannel } from './channel.js';

const session = capture(import.meta.url, 'session');
const resumed = capture(import.meta.url, 'resume');
const launch = { randomId: () => session[0]![1].sessionId };
const conversation = conversationIn(/\/chats\/session-.*\.jsonl$/);

const through = (wanted: (record: any) => boolean) =>
  session.slice(0, session.findIndex(([, record]) => wanted(record)) + 1);

test('a session gives the same events wherever the worker restarts', () => {
  const turns = [
    [conversation, script.unicode, script.pasted, script.approved],
    [script.refused, interrupted, script.silent, interrupted, script.streaming, interrupted],
    [script.failing, failed('The mock model refuses.'), script.queued, script.subAgent],
    [conversation, script.afterClear],
  ];
  forAnyRestarts(
    geminiChannel,
    session,
    (events, usage) => {
      expect(events).toEqual(turns.flat(2));
      expect(usage).toEqual(usageOf(10));
    },
    launch,
  );
});

test('a resume replays nothing', () => {
  const { sessionId: resumeId, startTime } = resumed[0]![1];
  expectCleanResume(geminiChannel, session, resumed, { resumeId, now: Date.parse(startTime) });
});

test("another pane's transcripts give no events", () => {
  const ours: Write = ['/home/dev/.gemini/tmp/app/chats/session-ours.jsonl', { sessionId: 'random' }];
  const machine = new ChannelMachine(geminiChannel).append(ours, ...session);
  expect([...machine.read(), ...machine.wake()]).toEqual([]);
});

test('a response is the reply only once its tool calls have had time to follow', () => {
  const machine = new ChannelMachine(geminiChannel, launch).append(
    ...through((record) => record.type === 'gemini'),
  );
  expect(machine.read().at(-1)?.type).toBe('submitted');
  expect(machine.wake()).toEqual([finished('one\n\ntwö 🙂')]);
});

test('a turn stays open for as long as its tool call waits', () => {
  const machine = new ChannelMachine(geminiChannel, launch).append(...through((record) => record.toolCalls));
  machine.now += 3_600_000;
  expect(machine.read().at(-1)).toEqual(script.approved[0]);
});

test.each([
  [{}, ['--session-id', 'random']],
  [{ resumeId: 'earlier' }, []],
  [{ userArgs: ['--resume', 'latest'] }, []],
])('a launch with %j gets the arguments %j', (context, args) => {
  expect(planOf(geminiChannel, context).args).toEqual(args);
});
