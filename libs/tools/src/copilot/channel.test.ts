import { expect, test } from '@jest/globals';
import {
  ChannelMachine,
  failed,
  finished,
  forAnyRestarts,
  interrupted,
  usageOf,
} from '../testing/channel-machine.js';
import { afterResume, capture, conversationIn, onlyItsOwnTurn, script } from '../testing/channel-script.js';
import { copilotChannel } from './channel.js';

const session = capture(import.meta.url, 'session');
const resumed = capture(import.meta.url, 'resume');
const conversation = conversationIn(/\/session-state\/[\w-]+$/);

test('a session gives the same events wherever the worker restarts', () => {
  const turns = [
    [conversation, script.unicode, script.pasted, script.approved],
    [
      script.refused,
      interrupted,
      script.silent,
      finished('Heard 13 characters.'),
      script.streaming,
      interrupted,
    ],
    [script.failing, failed('400 The mock model refuses.'), script.queued, script.subAgent],
    [conversation, script.afterClear],
  ];
  forAnyRestarts(copilotChannel, session, (events, usage) => {
    expect(events).toEqual(turns.flat(2));
    expect(usage).toEqual(usageOf(12));
  });
});

test('a resume replays nothing', () => {
  expect(afterResume(copilotChannel, session, resumed)).toEqual(onlyItsOwnTurn);
});

test("a stop that the user's hook blocks neither ends a turn nor starts one", () => {
  forAnyRestarts(copilotChannel, capture(import.meta.url, 'blocked'), (events) => {
    expect(events).toEqual([conversation, script.unicode[0], finished('more')]);
  });
});

test('a prompt that is cut from the file again is interrupted, and later turns still count once', () => {
  const [, second, third, fourth] = session.flatMap(([, record], index) => (record.prompt ? index : []));
  const recorded = session.findIndex(([, { type }], index) => index > second! && type === 'user.message');
  const [path] = session[recorded]!;
  const machine = new ChannelMachine(copilotChannel).append(...session.slice(0, recorded + 1));
  machine.read();

  const kept = session.slice(0, second).filter(([other]) => other === path);
  expect(machine.cut(path, kept.length).read()).toEqual([interrupted]);
  expect(machine.append(...session.slice(third, fourth)).read()).toEqual(script.approved);
  expect(machine.totalUsage).toEqual(usageOf(3));
});
