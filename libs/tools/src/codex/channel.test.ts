import { expect, test } from '@jest/globals';
import {
  ChannelMachine,
  finished,
  forAnyRestarts,
  interrupted,
  submitted,
  usageOf,
  type Write,
} from '../testing/channel-machine.js';
import { afterResume, capture, conversationIn, onlyItsOwnTurn } from '../testing/channel-script.js';
import { codexChannel } from './channel.js';

const session = capture(import.meta.url, 'session');
const withUsage = capture(import.meta.url, 'usage');
const conversation = conversationIn(/\/rollout-.*\.jsonl$/);

const isInput = ([path]: Write) => path === '/session/session-log.jsonl';
const rollouts = session.filter((write) => !isInput(write));
const inputOf = (text: string) => session.find(([, line]) => line.payload?.UserTurn?.items[0].text === text)!;

test('a session gives the same events wherever the worker restarts', () => {
  const turns = [
    [submitted('[[say:one\\ntwö]]'), conversation, finished('one\ntwö')],
    [submitted('a\nb\nc\nd\ne\n[[say:pasted]]'), finished('pasted')],
    [submitted('early [[slow:9000]]'), interrupted],
    [submitted('[[sh:touch a]]'), interrupted],
    [submitted('[[err]]'), { type: 'failed', message: 'The mock model refuses.' }],
    [submitted('[[slow:1500]] [[say:first]]'), submitted('[[say:second]]'), submitted('[[say:third]]')],
    [finished('third')],
    [submitted('[[say:fresh]]'), conversation, finished('fresh')],
    [submitted('[[slow:9000]]'), interrupted],
    [submitted('[[say:next]]'), finished('next')],
  ];
  forAnyRestarts(codexChannel, session, (events) => expect(events).toEqual(turns.flat()));
});

test("a thread's history and other panes' turns give no events", () => {
  const machine = new ChannelMachine(codexChannel).append(inputOf('[[sh:touch a]]'), ...rollouts);
  expect(machine.read()).toEqual([submitted('[[sh:touch a]]'), conversation, interrupted]);
  expect(machine.wakeAt).toBeUndefined();
});

test('an Esc before the prompt reaches a rollout is an interrupt', () => {
  const escape = session.find(([, line]) => line.payload === 'Interrupt')!;
  const machine = new ChannelMachine(codexChannel).append(inputOf('early [[slow:9000]]'), escape);
  expect(machine.read()).toEqual([submitted('early [[slow:9000]]'), interrupted]);
});

test('a turn that fails before its prompt is recorded still fails', () => {
  const failure = session.findIndex(([, line]) => line.payload?.error);
  const writes = session
    .slice(0, failure + 1)
    .filter(([, line]) => line.payload?.item?.content?.[0].text !== '[[err]]');
  const machine = new ChannelMachine(codexChannel).append(...writes);
  expect([...machine.read(), ...machine.wake()].slice(-2)).toEqual([
    submitted('[[err]]'),
    { type: 'failed', message: 'The mock model refuses.' },
  ]);
});

test('the search for a prompt that reaches no rollout comes to an end', () => {
  const machine = new ChannelMachine(codexChannel).append(inputOf('[[err]]'));
  machine.read();
  expect(machine.wakeAt).toBeGreaterThan(machine.now);
  machine.now += 3_600_000;
  expect(machine.read()).toEqual([]);
  expect(machine.wakeAt).toBeUndefined();
});

test('a request counts once, however often it is recorded', () => {
  const repeated = withUsage.flatMap((write) =>
    write[1].payload?.type === 'token_count' ? [write, write] : [write],
  );
  forAnyRestarts(codexChannel, repeated, (_, usage) => expect(usage).toEqual(usageOf(3)));
});

test("a resume leaves out the history's usage", () => {
  expect(afterResume(codexChannel, withUsage, capture(import.meta.url, 'resume'))).toEqual(onlyItsOwnTurn);
});
