import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Choice, newId, TimelineEvent } from '#protocol';
import { automaticPick, pickedIds } from './question.js';
import { parseReply, parseSignal } from './signals.js';
import { systemPrompt } from './system-prompt.js';

const SEEDED = { seed: 1, numRuns: 500 };
const TAGS = [
  'await-choices',
  'show-markdown',
  'error',
  'set-session-name',
  'ready-for-merge',
  'open-pr',
  'usage',
];
const block = (tag, body = '') => `\`\`\`${tag}\n${body}\n\`\`\``;
const ask = (fields) => parseSignal('await-choices', JSON.stringify(fields))?.question;

const piece = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom('```', '~~~', '````', '# Title', '{"options":["a"]}', ...TAGS.map((tag) => `\`\`\`${tag}`)),
);
const reply = fc.array(piece, { maxLength: 30, size: 'max' }).map((lines) => lines.join('\n'));

test('any reply gives events that the timeline takes, and the same ones with CRLF or CR', () => {
  fc.assert(
    fc.property(reply, (text) => {
      const signals = parseReply(text);
      for (const signal of signals) if (signal.kind !== 'question') TimelineEvent.parse(signal);
      for (const end of ['\r\n', '\r']) expect(parseReply(text.replaceAll('\n', end))).toEqual(signals);
    }),
    SEEDED,
  );
});

test('any JSON gives no question, or one with distinct options and an automatic pick among them', () => {
  const option = fc.record({
    id: fc.constantFrom('a', 'opt:1', 1, null),
    label: fc.jsonValue(),
    default: fc.boolean(),
  });
  const request = fc.record({
    title: fc.jsonValue(),
    options: fc.array(fc.oneof(option, fc.string())),
    recommended: fc.constantFrom('a', 'x', 7),
    multi: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), request), (value) => {
      const question = ask(value);
      if (!question) return;
      const ids = Choice.parse({ ...question, id: newId('choice') }).options.map(({ id }) => id);
      expect(new Set(ids).size).toBe(ids.length);
      expect(ids).toEqual(expect.arrayContaining(pickedIds({ picked: automaticPick(question) })));
    }),
    SEEDED,
  );
});

test('a name is always fit for a branch', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', size: 'large' }), (text) => {
      expect(parseSignal('set-session-name', text)?.name ?? 'none').toMatch(/^[a-z0-9]+(-[a-z0-9]+)*$/);
    }),
    SEEDED,
  );
});

test('a question is mended where it can be', () => {
  expect(
    ask({ title: ' ', options: [{}, { label: 'A' }, { label: 'B' }], recommended: 'B', file: '../x.md' }),
  ).toEqual({
    title: 'Which option?',
    body: '',
    options: [
      { id: 'opt:1', label: 'A' },
      { id: 'opt:2', label: 'B' },
    ],
    recommended: 'opt:2',
    autoAcceptMs: 10_000,
  });
});

test('of several, the last usable question, name and view count, and each error once', () => {
  const text = [
    block('await-choices', '{"options": ["A"]}'),
    block('await-choices', '{broken'),
    ...['One', 'Two'].flatMap((word) => [
      block('set-session-name', word),
      block('show-markdown', `# Plan\n${word}`),
      block('error', 'Same'),
    ]),
    block('show-markdown', '# Empty'),
    block('usage', '{"costUsd": 0}'),
  ].join('\n');
  expect(parseReply(text)).toMatchObject([
    { kind: 'question' },
    { name: 'two' },
    { id: 'plan', markdown: 'Two' },
    { headline: 'Same' },
  ]);
});

test.each([
  ['quoted in a longer fence', `\`\`\`\`md\n${block('ready-for-merge')}\n\`\`\`\``],
  ['in a quotation', '> ```ready-for-merge\n> ```'],
  ['within a line', 'I will say ```ready-for-merge``` later'],
  ['never closed', '```ready-for-merge\n'],
])('a tag that is %s is no signal', (_, text) => {
  expect(parseReply(text)).toEqual([]);
});

test('a view keeps the code that is in it', () => {
  expect(parseReply(block('show-markdown', block('sh', 'ls')))).toEqual([
    { kind: 'view', id: 'note', title: 'Note', markdown: block('sh', 'ls') },
  ]);
});

test('a first line over 100 characters is no title', () => {
  expect([100, 101].map((length) => !!parseSignal('open-pr', '😀'.repeat(length)).title)).toEqual([
    true,
    false,
  ]);
});

test('every example that the system prompt teaches is a signal', () => {
  const prompt = systemPrompt({ needsCommand: false, armed: { push: true, pr: true } });
  expect(parseReply(prompt).map(({ kind }) => kind)).toEqual([
    'session-name',
    'question',
    'view',
    'error',
    'open-pr',
    'ready-for-merge',
  ]);
});
