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
import { asTyped } from './channel-records.js';
import { claudeChannel } from './channel.js';

const session = capture(import.meta.url, 'session');
const withUsage = capture(import.meta.url, 'usage');
const conversation = conversationIn(/\/projects\/.*\.jsonl$/);
const sessionId = session[0]![1].session_id;

const isHook = ([path]: Write) => path === '/session/hooks.jsonl';

/** Everything written from a prompt's hook until the next prompt's. */
function turnOf(prompt: string) {
  const start = session.findIndex(([, record]) => record.prompt === prompt);
  const end = session.findIndex(([, record], index) => index > start && record.prompt !== undefined);
  return session.slice(start, end);
}

function started(writes: Write[]) {
  const machine = new ChannelMachine(claudeChannel).append(...writes);
  expect(machine.read()).toEqual([conversation, submitted(expect.any(String))]);
  return machine;
}

function rest(machine: ChannelMachine, statusUpdatedAt = machine.now) {
  return machine.replace('/home/dev/.claude/sessions/42.json', {
    sessionId,
    status: 'idle',
    statusUpdatedAt,
  });
}

test('a session gives the same events wherever the worker restarts', () => {
  const afterTool = finished('The tool call is finished.');
  const turns = [
    [conversation],
    [submitted('[[say:one\\ntwö]]'), finished('one\ntwö')],
    [submitted('a\nb\nc\nd\ne\n[[say:pasted]]'), finished('pasted')],
    [submitted('early [[slow:9000]]'), interrupted],
    [submitted('[[sh:touch a]]'), interrupted],
    [submitted('[[err]]'), { type: 'failed', message: 'API Error: 402 The mock model refuses.' }],
    [submitted('[[slow:1500]] [[say:first]]'), finished('first')],
    [submitted('[[say:second]]'), submitted('[[say:third]]'), finished('third')],
    [submitted('[[slow:1000]] [[tool:Bash {"command":"ls"}]]'), submitted('steer'), afterTool],
    // A prompt was queued behind this one and then taken back.
    [submitted('[[slow:1500]] [[say:kept]]'), finished('kept')],
    [submitted('[[say:BLOCK]]'), finished('Mock topic')],
    [submitted('[[say:BROKEN]]'), finished('BROKEN')],
    // The background command's notification then starts a turn of its own.
    [submitted('[[tool:Bash {"command":"sleep 1","run_in_background":true}]]'), afterTool],
    [submitted('<b>[[say:tags]]</b>'), finished('tags')],
    [conversation],
    [submitted('[[say:fresh]]'), finished('fresh')],
    [submitted('[[slow:9000]]'), interrupted],
    [submitted('[[say:next]]'), finished('next')],
  ];
  forAnyRestarts(claudeChannel, session, (events) => expect(events).toEqual(turns.flat()));
});

test('a Stop hook waits for the usage in the transcript, and is a finish even if that never comes', () => {
  const machine = started(turnOf('[[say:one\\ntwö]]').filter(isHook));
  expect(rest(machine).read()).toEqual([]);
  expect(machine.wake()).toEqual([finished('one\ntwö')]);
});

test('an Esc before any output is an interrupt once the transcript has had time to say otherwise', () => {
  const machine = started(turnOf('early [[slow:9000]]'));
  expect(rest(machine).read()).toEqual([]);
  expect(machine.wake()).toEqual([interrupted]);
  expect(machine.wakeAt).toBeUndefined();
});

test('a rest from before the prompt ends nothing', () => {
  const machine = started(turnOf('early [[slow:9000]]').filter(isHook));
  expect(rest(machine, machine.now - 5).read()).toEqual([]);
  expect(machine.wakeAt).toBeUndefined();
});

test('an Esc after a blocked stop is an interrupt', () => {
  const turn = turnOf('[[say:BLOCK]]');
  const hooks = turn.filter(isHook).slice(0, 2);
  const rows = turn.filter((write) => !isHook(write));
  const blocked = rows.findIndex(([, row]) => row.hookErrors?.length);
  const machine = started([...hooks, ...rows.slice(0, blocked + 1)]);
  expect([...rest(machine).read(), ...machine.wake()]).toEqual([interrupted]);
});

test("one turn's late records never end the next turn", () => {
  const [refused, failed] = [turnOf('[[sh:touch a]]'), turnOf('[[err]]')];
  const machine = started(refused.filter(isHook));
  expect(machine.append(failed[0]!).read()).toEqual([interrupted, submitted('[[err]]')]);
  expect(machine.append(...refused.filter((write) => !isHook(write))).read()).toEqual([]);

  machine.append(...failed.filter((write) => !isHook(write)), turnOf('early [[slow:9000]]')[0]!);
  expect(machine.read().map(({ type }) => type)).toEqual(['failed', 'submitted']);
  expect(machine.append(...failed.filter(isHook).slice(1)).read()).toEqual([]);
});

test("a resumed conversation's history gives no events", () => {
  const history = session.filter((write) => !isHook(write));
  const machine = new ChannelMachine(claudeChannel).append(...history, session[0]!);
  expect(machine.read()).toEqual([{ ...conversation, id: sessionId }]);
});

test('a session-start hook that comes after the prompt changes nothing', () => {
  expect(started(turnOf('early [[slow:9000]]')).append(session[0]!).read()).toEqual([]);
});

test.each([
  ['before \n\n<pasted_content id="5098">\na\nb\n</pasted_content id="5098">\n\n after', 'before a\nb after'],
  [
    '\n\n<pasted_content id="e7">\n<\\/pasted_content id="x">\n</pasted_content id="e7">\n',
    '</pasted_content id="x">',
  ],
])('%j was typed as %j', (prompt, typed) => {
  expect(asTyped(prompt)).toBe(typed);
});

test('a request counts once, however often it is recorded', () => {
  const repeated = withUsage.flatMap((write) => (write[1].type === 'assistant' ? [write, write] : [write]));
  forAnyRestarts(claudeChannel, repeated, (_, usage) => expect(usage).toEqual(usageOf(1)));
});

test("a resume leaves out the history's usage", () => {
  expect(afterResume(claudeChannel, withUsage, capture(import.meta.url, 'resume'))).toEqual(onlyItsOwnTurn);
});
