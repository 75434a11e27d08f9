import { expect, test } from '@jest/globals';
import { ChannelMachine, failed, forAnyRestarts, interrupted, usageOf } from '../testing/channel-machine.js';
import { afterResume, capture, conversationIn, onlyItsOwnTurn, script } from '../testing/channel-script.js';
import { commandCodeChannel } from './channel.js';

const session = capture(import.meta.url, 'session');
const resumed = capture(import.meta.url, 'resume');
const conversation = { type: 'conversation', id: expect.any(String) };

test('a session gives the same events wherever the worker restarts', () => {
  const turns = [
    [conversation, script.unicode, script.pasted, script.approved],
    [script.refused, interrupted, script.silent, interrupted, script.streaming, interrupted],
    [script.failing, failed('The mock model refuses.'), script.queued, script.subAgent],
    [conversation, script.afterClear],
  ];
  forAnyRestarts(commandCodeChannel, session, (events, usage) => {
    expect(events.filter((event) => !('transcript' in event))).toEqual(turns.flat(2));
    expect(usage).toEqual(usageOf(10));
  });
});

test('a resume replays nothing', () => {
  expect(afterResume(commandCodeChannel, session, resumed)).toEqual(onlyItsOwnTurn);
});

test('the transcript is named once it is written', () => {
  const firstRun = session.filter(([path]) => path.startsWith('/session/')).slice(0, 3);
  const machine = new ChannelMachine(commandCodeChannel);
  machine.now = firstRun[0]![1].messages[0].meta.createdAt;
  expect(machine.append(...firstRun).read()).toEqual([conversation, ...script.unicode]);
  expect(machine.wakeAt).toBeDefined();

  machine.replace(...session.find(([path]) => !path.startsWith('/session/'))!);
  expect(machine.wake()).toEqual([conversationIn(/\/projects\/.*\.jsonl$/)]);
  expect(machine.wakeAt).toBeUndefined();
});

test('a run that is cut off at its limit of steps has failed', () => {
  const [request] = session.filter(([path]) => path.startsWith('/session/'));
  const machine = new ChannelMachine(commandCodeChannel);
  machine.append(request!, [
    request![0],
    { type: 'run_end', stopReason: 'max_turns', finalText: 'Next, I will' },
  ]);
  expect(machine.read().at(-1)).toEqual(failed(expect.stringContaining('limit of steps')));
});

test.each([
  [{}, 'startup', false],
  [{ resumeId: 'old' }, 'resume', false],
  [{ resumeId: 'old' }, 'startup', true],
  [{ userArgs: ['--continue'] }, 'startup', true],
])('a launch with %j is starting until its session is set up (%s)', (launch, source, waitsOn) => {
  const machine = new ChannelMachine(commandCodeChannel, launch);
  machine.read();
  expect(machine.isStarting).toBe(true);
  machine.append(['/session/events.jsonl', { type: 'session_start', source, at: machine.now }]).read();
  expect(machine.isStarting).toBe(waitsOn);
  machine.wake();
  expect(machine.isStarting).toBe(false);
});
