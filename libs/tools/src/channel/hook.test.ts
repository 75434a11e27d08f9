import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import { appendPayloadTo } from './hook.js';

const dir = mkdtempSync(join(tmpdir(), `it's a "$dir" `));
afterAll(() => rmSync(dir, { recursive: true }));

describe.each(['sh', 'bash'])('under %s', (shell) => {
  test('hooks that overlap each get a whole line', async () => {
    const path = join(dir, shell);
    // More than a pipe holds, so the hook has read most of it once the write is done.
    const payloads = [JSON.stringify({ text: '%s \\n $(é) '.repeat(40_000) }), '{"second":true}'];
    const slow = spawn(shell, ['-c', appendPayloadTo(path)]);
    await new Promise((done) => slow.stdin.write(payloads[0]!.slice(0, -1), done));
    spawnSync(shell, ['-c', appendPayloadTo(path)], { input: payloads[1] });
    slow.stdin.end('}');
    await once(slow, 'close');
    const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean);
    expect(lines.map((line) => payloads.indexOf(line))).toEqual([1, 0]);
  });

  test('long payloads that are written at the same moment stay whole', async () => {
    const path = join(dir, `${shell} at once`);
    const payload = 'x'.repeat(100_000);
    for (let round = 0; round < 20; round++) {
      const hooks = Array.from({ length: 10 }, () => spawn(shell, ['-c', appendPayloadTo(path)]));
      await Promise.all(hooks.map(({ stdin }) => new Promise((done) => stdin.write(payload, done))));
      for (const { stdin } of hooks) stdin.end();
      await Promise.all(hooks.map((hook) => once(hook, 'close')));
    }
    const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean);
    expect(lines.map(({ length }) => length)).toEqual(Array(200).fill(payload.length));
  });

  test('a hook that cannot write succeeds and prints nothing, so it decides nothing', () => {
    const path = join(dir, 'gone', 'log');
    const ran = spawnSync(shell, ['-c', appendPayloadTo(path)], { input: '{}', encoding: 'utf8' });
    expect([ran.status, ran.stdout, ran.stderr, existsSync(path)]).toEqual([0, '', '', false]);
  });
});
