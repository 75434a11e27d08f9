import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { keysIn } from './secrets.js';

test('names in code are no keys', () => {
  expect(keysIn('ListObjectsV2Command, convertBase64ToUtf8String and Sha256ChecksumCalculator')).toEqual([]);
});

test.each(['hex', 'base64'])('generated keys in %s are found', (encoding) => {
  const keys = Array.from({ length: 2000 }, (_, seed) =>
    createHash('sha256').update(`${seed}`).digest(encoding).replace(/\W/g, '').slice(0, 32),
  ).filter((key) => /\d/.test(key));
  expect(keysIn(keys.map((key) => `TOKEN=${key}`).join('\n'))).toEqual(keys);
});
