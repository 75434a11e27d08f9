import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { InputDecoder } from './input.js';

test('input decodes the same wherever the reads split it', () => {
  const bytes = Buffer.from('é\x1b[Z\x1b[200~日本\r😀\x1b[20\x1b[201~\x1b[200~\x1b[201~\r');
  fc.assert(
    fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
      const edges = [0, ...cuts.sort((a, b) => a - b)];
      const decoder = new InputDecoder();
      expect(edges.flatMap((edge, index) => decoder.push(bytes.subarray(edge, edges[index + 1])))).toEqual([
        { type: 'character', text: 'é' },
        { type: 'key', name: 'BTab' },
        { type: 'paste', text: '日本\n😀\x1b[20' },
        { type: 'paste', text: '' },
        { type: 'key', name: 'Enter' },
      ]);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('a lone ESC is the Escape key only once nothing has followed it', () => {
  const decoder = new InputDecoder();
  expect(decoder.push(Buffer.from('\x1b'))).toEqual([]);
  expect(decoder.flush()).toEqual([{ type: 'key', name: 'Escape' }]);
});
