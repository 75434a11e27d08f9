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
import { afterResume, capture, conversationIn, onlyItsOwnTurn, script } from '../testing/channel-script.js';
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
  expect(afterResume(geminiChannel, session, resumed, { resumeId, now: Date.parse(startTime) })).toEqual(
    onlyItsOwnTurn,
  );
});

test.each([
  ['by its id', { resumeId: resumed[0]![1].sessionId }],
  ["by the user's own arguments", { userArgs: ['--resume', 'latest'] }],
])('a resume %s is starting until the history is loaded, whatever earlier ones wrote', (_how, context) => {
  const loadsAt = resumed.findIndex(([, record]) => record.$set?.sessionId);
  const machine = new ChannelMachine(geminiChannel, {
    ...context,
    now: Date.parse(resumed[0]![1].startTime),
  });
  machine.append(...session, resumed[loadsAt]!, ...resumed.slice(0, loadsAt)).read();
  expect(machine.isStarting).toBe(true);
  machine.append(resumed[loadsAt]!).read();
  expect(machine.isStarting).toBe(false);
});

test("another pane's transcripts give no events", () => {
  const ours: Write = ['/home/dev/.gemini/tmp/app/chats/session-ours.jsonl', { sessionId: 'random' }];
  const machine = new ChannelMachine(geminiChannel).append(ours, ...session);
  expect([...machine.read(), ...machine.wake()]).toEqual([]);
});

/** The events of the session's last turn, which follows a /clear, with the log of typed inputs altered. */
function afterClear(alter: (entries: any[]) => any[]) {
  const at = session.findIndex(([path]) => path.endsWith('/logs.json'));
  const [path, entries] = session[at]!;
  const machine = new ChannelMachine(geminiChannel, launch).append(...session.slice(0, at));
  machine.read();
  machine.append([path, alter(entries)], ...session.slice(at + 1));
  return [...machine.read(), ...machine.wake()];
}

test('a /clear is followed even when another pane has overwritten its log entry', () => {
  const events = afterClear((entries) => entries.filter(({ message }) => message !== '/clear'));
  expect(events).toEqual([conversation, ...script.afterClear]);
});

test('a prompt that another pane sent at the same moment picks no transcript', () => {
  expect(afterClear((entries) => [...entries, { ...entries.at(-1), sessionId: 'other' }])).toEqual([]);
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
