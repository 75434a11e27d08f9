import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Store } from './store.js';

const dir = mkdtempSync(join(tmpdir(), 'muster-store-'));
afterAll(() => rmSync(dir, { recursive: true }));

let files = 0;
const newPath = () => join(dir, `${files++}.jsonl`);

async function contentOf(path) {
  const store = new Store(path);
  await store.close();
  return Object.fromEntries(store.table('t').rows);
}

test('a file cut at any byte opens as it was after some whole change, and none that was committed is lost', async () => {
  const write = fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.option(fc.string({ unit: 'binary' })));
  const property = fc.asyncProperty(
    fc.array(fc.array(write), { minLength: 1 }),
    fc.nat(),
    async (changes, cut) => {
      const path = newPath();
      const store = new Store(path);
      const table = store.table('t');
      const history = [{ size: 0, rows: {} }];
      for (const writes of changes) {
        for (const [key, value] of writes) {
          if (value === null) table.delete(key);
          else table.set(key, value);
        }
        await Promise.resolve();
        history.push({ size: statSync(path).size, rows: Object.fromEntries(table.rows) });
      }
      await store.close();

      const bytes = readFileSync(path);
      const length = cut % (bytes.length + 1);
      writeFileSync(path, bytes.subarray(0, length));
      expect(await contentOf(path)).toEqual(history.findLast(({ size }) => size <= length).rows);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the file stays near the size of its live content', async () => {
  const path = newPath();
  const store = new Store(path);
  for (let round = 0; round < 300; round++) {
    store.table('t').set('big', `${round}`.padEnd(100_000));
    await Promise.resolve();
  }
  await store.close();
  expect(statSync(path).size).toBeLessThan(5_000_000);
  expect((await contentOf(path)).big.trim()).toBe('299');
});

test('a damaged line does not hide the lines after it', async () => {
  const path = newPath();
  await new Store(path).close();
  appendFileSync(path, '[["t","a",1]]\n\0\0\0\n[["t","b",2]]\n');
  expect(await contentOf(path)).toEqual({ a: 1, b: 2 });
});

test('a journal from a newer version is refused, and left as it is', () => {
  const path = newPath();
  writeFileSync(path, '{"format":2}\n');
  expect(() => new Store(path)).toThrow('A newer Muster');
  expect(readFileSync(path, 'utf8')).toBe('{"format":2}\n');
});
