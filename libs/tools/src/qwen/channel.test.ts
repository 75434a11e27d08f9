import { describe, expect, test } from '@jest/globals';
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
import { qwenChannel } from './channel.js';

const later = ([path, record]: Write, ms: number, fields: object = {}): Write => [
  path,
  { ...record, timestamp: new Date(Date.parse(record.timestamp) + ms).toISOString(), ...fields },
];
const restAfter = ([, { timestamp }]: Write, ms = 1): Write =>
  later(['/session/rests.jsonl', { notification_type: 'idle_prompt', timestamp }], ms);

/** The captures hold no notifications, so one is put after each Stop hook. */
const withRests = (writes: Write[]) =>
  writes.flatMap((write) => (write[1].hook_event_name === 'Stop' ? [write, restAfter(write)] : [write]));

const session = withRests(capture(import.meta.url, 'session'));
const resumed = withRests(capture(import.meta.url, 'resume'));
const conversation = conversationIn(/\/chats\/.*\.jsonl$/);
const hooks = session.filter(([path]) => path === '/session/hooks.jsonl');

test('a session gives the same events wherever the worker restarts', () => {
  const turns = [
    [conversation, script.unicode, script.pasted, script.approved],
    // An Esc leaves no trace.
    [script.refused, interrupted, script.silent, script.streaming],
    [script.failing, failed('400 The mock model refuses.'), script.queued, script.subAgent],
    [conversation, script.afterClear],
  ];
  forAnyRestarts(qwenChannel, session, (events, usage) => {
    expect(events).toEqual(turns.flat(2));
    expect(usage).toEqual(usageOf(11));
  });
});

test('a resume replays nothing', () => {
  expect(afterResume(qwenChannel, session, resumed)).toEqual(onlyItsOwnTurn);
});

test('a Stop hook ends its turn even if the transcript never catches up', () => {
  const machine = new ChannelMachine(qwenChannel).append(...hooks.slice(0, 3), restAfter(hooks[2]!));
  expect(machine.read().at(-1)?.type).toBe('submitted');
  expect(machine.wake()).toEqual([finished('one\n\ntwö 🙂')]);
});

test('a Stop hook that lands long after its stamp still waits for the transcript', () => {
  const machine = new ChannelMachine(qwenChannel).append(...hooks.slice(0, 3), restAfter(hooks[2]!));
  machine.now += 5000;
  machine.cut(hooks[0]![0], 3);
  expect(machine.read().at(-1)?.type).toBe('submitted');
});

describe('after a Stop hook', () => {
  const [start, prompt, stop] = hooks as [Write, Write, Write];
  const blocked = later(prompt, 20_000, { prompt: 'Go on.', submitted_prompt: undefined });
  const lastStop = later(stop, 30_000, { last_assistant_message: 'at last' });
  const nested = later(start, 10_000, { session_id: 'another' });
  const next = later(hooks[3]!, 10_000, { submitted_prompt: undefined });

  test.each<[string, Write[], object[]]>([
    ['nothing ends while other hooks run', [], []],
    ['a blocked stop is no finish', [blocked, lastStop, restAfter(lastStop)], [finished('at last')]],
    ['nor is an Esc after a blocked stop', [blocked, restAfter(blocked)], []],
    ['a qwen that a hook starts is passed over', [nested, restAfter(nested)], [finished('one\n\ntwö 🙂')]],
    ['another prompt shows that the turn is over', [next], [finished('one\n\ntwö 🙂')]],
  ])('%s', (_name, writes, endings) => {
    const machine = new ChannelMachine(qwenChannel).append(start, restAfter(start), prompt, stop);
    machine.read();
    const events = [...machine.wake(), ...writes.flatMap((write) => machine.append(write).read())];
    expect([...events, ...machine.wake()]).toEqual(endings);
  });
});

test.each([
  ['[Pasted Content 1200 chars]', 'the paste', 'the paste'],
  [
    'see [Pasted Content 1200 chars] #2',
    '<system-reminder>\nA note.\n</system-reminder>\n\nsee it',
    'see it',
  ],
  ['typed', 'Added by qwen. typed', 'typed'],
])('a submit of %s is reported as the text that it stands for', (shown, prompt, text) => {
  const [path, record] = hooks[1]!;
  const machine = new ChannelMachine(qwenChannel).append([
    path,
    { ...record, prompt, submitted_prompt: shown },
  ]);
  expect(machine.read().at(-1)).toEqual({ type: 'submitted', text });
});

test('a qwen that a shell command starts gives no events', () => {
  const call = session.findIndex(([, record]) => record.message?.parts[0].functionCall);
  const machine = new ChannelMachine(qwenChannel).append(...session.slice(0, call + 1));
  machine.read();
  const nested = resumed.filter(([path]: Write) => path.startsWith('/session/'));
  expect([...machine.append(...nested).read(), ...machine.wake()]).toEqual([]);
});

test("the machine's own system defaults are carried over", () => {
  const theirs = { model: { name: 'theirs' }, hooks: { Stop: ['their hook'] } };
  const text = (path: string) =>
    path === '/etc/qwen-code/system-defaults.json' ? JSON.stringify(theirs) : '';
  const { env, files } = planOf(qwenChannel, { text });
  expect(JSON.parse(files[env.QWEN_CODE_SYSTEM_DEFAULTS_PATH!]!)).toMatchObject({
    model: theirs.model,
    hooks: { Stop: ['their hook', expect.anything()] },
  });
});

test('system defaults that cannot be carried over stay in force', () => {
  expect(planOf(qwenChannel, { text: () => '{ /* a comment */ }' }).env).toEqual({});
});

test('thoughts that a provider counts only in the total are output', () => {
  const thinking = JSON.stringify(session).replaceAll('"total_token_count":120', '"total_token_count":150');
  const machine = new ChannelMachine(qwenChannel);
  machine.append(...JSON.parse(thinking)).read();
  expect(machine.totalUsage).toEqual({ ...usageOf(11), outputTokens: 50 * 11 });
});
