import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { LineHeads } from './line-heads.js';
import { OutputBudget } from './output-budget.js';
import { ReplyParser, type Block } from './reply-parser.js';

const MARKER = 'the-marker';

const chunkSizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });

function chunks(stream: string, sizes: number[]): string[] {
  const result: string[] = [];
  for (let start = 0; start < stream.length; start += result.at(-1)?.length ?? 0) {
    result.push(stream.slice(start, start + (sizes[result.length % sizes.length] ?? 1)));
  }
  return result;
}

test('replies are exact whatever the screen imitates and wherever the stream is cut', () => {
  // The imitations use the very numbers that the real blocks get.
  const guard = fc
    .tuple(fc.constantFrom('%begin', '%end', '%error'), fc.nat(12), fc.nat(1))
    .map(([kind, number, flag]) => `${kind} 99 ${number} ${flag}`);
  const screen = fc.array(
    fc.oneof(guard, guard, fc.constantFrom('%exit', '%window-close @666', ''), fc.string()),
  );
  const requests = fc.array(fc.record({ lines: screen, failed: fc.boolean() }), { maxLength: 3 });

  fc.assert(
    fc.property(requests, chunkSizes, (sent, sizes) => {
      let number = 0;
      const block = ({ lines, failed }: Block, flag = 1) => [
        `%begin 99 ${number} ${flag}`,
        ...lines,
        `${failed ? '%error' : '%end'} 99 ${number++} ${flag}`,
      ];
      const state = { lines: ['state'], failed: false };
      const lines = sent.flatMap((capture, index) => [
        `%window-close @${2 * index}`,
        ...block(capture),
        ...block({ lines: ['from a hook'], failed: true }, 0),
        ...block(state),
        `%window-close @${2 * index + 1}`,
        ...block({ lines: [MARKER], failed: false }),
      ]);

      const replies: Block[][] = [];
      const notifications: string[] = [];
      const parser = new ReplyParser(MARKER, {
        reply: (blocks) => replies.push(blocks),
        notification: (line) => notifications.push(line),
      });
      for (const chunk of chunks(lines.map((line) => `${line}\n`).join(''), sizes)) parser.push(chunk);

      expect(replies).toEqual(sent.map((capture) => [capture, state]));
      expect(notifications.filter((line) => !line.startsWith('%end'))).toEqual(
        Array.from({ length: 2 * sent.length }, (_, index) => `%window-close @${index}`),
      );
    }),
    { seed: 3, numRuns: 500 },
  );
});

test('each line gives its head and its size wherever the stream is cut', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ maxLength: 200, size: 'max' })), chunkSizes, (lines, sizes) => {
      const seen: [string, number][] = [];
      const heads = new LineHeads((head, bytes) => seen.push([head, bytes]));
      for (const chunk of chunks(lines.map((line) => `${line}\n`).join(''), sizes))
        heads.push(Buffer.from(chunk));
      expect(seen).toEqual(lines.map((line) => [line.slice(0, 40), line.length]));
    }),
    { seed: 4, numRuns: 200 },
  );
});

test('a burst of redraws and a steady animation stay within budget', () => {
  const budget = new OutputBudget();
  const burst = Array.from({ length: 10 }, () => budget.spend('%1', 60_000, 0));
  const animation = Array.from({ length: 3000 }, (_, frame) => budget.spend('%1', 8000, frame * 33));
  expect([...burst, ...animation]).not.toContain(false);
});

test.each([
  ['large writes', 8000, 1],
  ['tiny writes', 30, 0.05],
])('a flood of %s exhausts only its own budget, which then refills', (_, bytes, gapMs) => {
  const budget = new OutputBudget();
  const verdicts = Array.from({ length: 1000 / gapMs }, (_, step) => budget.spend('%1', bytes, step * gapMs));
  expect(verdicts.at(-1)).toBe(false);
  expect(budget.spend('%2', bytes, 1000)).toBe(true);
  expect(budget.spend('%1', bytes, 1100)).toBe(true);
});
