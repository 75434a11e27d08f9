import { spawnSync } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { AgentEvent, ChannelName } from '#tools';
import { ChannelFollower, prepareChannel } from './index.js';

const PID = 42;
const root = mkdtempSync(join(tmpdir(), 'muster-channel-'));
const followers: ChannelFollower[] = [];
afterEach(() => followers.splice(0).forEach((follower) => follower.close()));
afterAll(() => rmSync(root, { recursive: true }));

function prepare(name: ChannelName) {
  const dir = mkdtempSync(join(root, `it's "$a" `));
  const launch = prepareChannel(name, { dir, cwd: dir, env: { HOME: dir }, userArgs: [] });
  const events: AgentEvent[] = [];
  const heard = new EventEmitter();
  let stored = JSON.stringify(launch.cursor);
  function follow() {
    followers.pop()?.close();
    const follower = new ChannelFollower(name, JSON.parse(stored), PID, (batch, cursor) => {
      events.push(...batch);
      stored = JSON.stringify(cursor);
      heard.emit('events', batch);
    });
    followers.push(follower);
    return follower;
  }
  const next = async () => (await once(heard, 'events'))[0];
  return { dir, launch, events, follow, next, file: launch.env.MUSTER_DEMO_EVENTS! };
}

const line = (record: object) => `${JSON.stringify(record)}\n`;
const interrupted = { type: 'interrupted' };

test('any chunking, garbage and restarts give each event once, in order', () => {
  const event = fc.string({ unit: 'grapheme' }).map((reply) => ({ type: 'finished', reply }));
  const garbage = fc.constantFrom('', 'null', '{"type":', '{"type":"finished"}', '\0\uFFFD');
  const steps = fc.infiniteStream(
    fc.record({ size: fc.integer({ min: 1, max: 40 }), restart: fc.boolean() }),
  );
  const property = fc.property(fc.array(fc.oneof(event, garbage)), steps, (items, steps) => {
    const { file, events, follow } = prepare('demo');
    let bytes = Buffer.from(
      items.map((item) => (typeof item === 'string' ? `${item}\n` : line(item))).join(''),
    );
    let follower = follow();
    for (const { size, restart } of steps) {
      if (bytes.length === 0) break;
      appendFileSync(file, bytes.subarray(0, size));
      bytes = bytes.subarray(size);
      if (restart) follower = follow();
      follower.drain();
    }
    expect(events).toEqual(items.filter((item) => typeof item !== 'string'));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('events that were already there arrive by themselves, but not inside the constructor', async () => {
  const { file, events, follow, next } = prepare('demo');
  appendFileSync(file, line(interrupted));
  follow();
  expect(events).toEqual([]);
  expect(await next()).toEqual([interrupted]);
});

test('a file is watched before it or its folder exists', async () => {
  const { dir, file, follow, next } = prepare('demo');
  rmSync(dir, { recursive: true });
  follow().drain();
  mkdirSync(dir);
  for (const reply of ['created', 'appended']) {
    appendFileSync(file, line({ type: 'finished', reply }));
    expect(await next()).toEqual([{ type: 'finished', reply }]);
  }
});

test('a closed follower reports nothing', () => {
  const { file, events, follow } = prepare('demo');
  const follower = follow();
  follower.close();
  appendFileSync(file, line(interrupted));
  follower.drain();
  expect(events).toEqual([]);
});

test('a line of 16 MB that arrives in 4000 writes is read in linear time', () => {
  const { file, events, follow } = prepare('demo');
  const reply = '🙂'.repeat(4_000_000);
  const bytes = Buffer.from(line({ type: 'finished', reply }));
  const follower = follow();
  const began = process.cpuUsage();
  for (let at = 0; at < bytes.length; at += 4001) {
    appendFileSync(file, bytes.subarray(at, at + 4001));
    follower.drain();
  }
  // Reading the line again after each write would move 32 GB.
  const { user, system } = process.cpuUsage(began);
  expect((user + system) / 1e6).toBeLessThan(5);
  expect(events.map((event) => event.type === 'finished' && event.reply === reply)).toEqual([true]);
});

function claudeHook(launch: { args: string[] }) {
  const { command } = JSON.parse(readFileSync(launch.args[1]!, 'utf8')).hooks.Stop[0].hooks[0];
  return (input: string) => spawnSync('/bin/sh', ['-c', command], { input, encoding: 'utf8' });
}

test("claude's hook survives a killed one before it, and its status file is followed when replaced", async () => {
  const { dir, launch, events, follow, next } = prepare('claude');
  const status = join(dir, `.claude/sessions/${PID}.json`);
  mkdirSync(dirname(status), { recursive: true });
  function setStatus(value: string) {
    writeFileSync(
      `${status}.new`,
      line({ sessionId: 's', status: value, statusUpdatedAt: Date.now() + 1000 }),
    );
    renameSync(`${status}.new`, status);
  }
  const hook = claudeHook(launch);
  const turn = { session_id: 's', transcript_path: join(dir, 'transcript'), prompt_id: 'p' };
  setStatus('busy');
  hook('{"session_id":"cut sh');
  hook(line({ ...turn, hook_event_name: 'UserPromptSubmit', prompt: 'hi' }));
  hook(line({ ...turn, hook_event_name: 'Stop', last_assistant_message: 'hello' }));
  const follower = follow();
  follower.drain();
  expect(events.at(-1)).toEqual({ type: 'submitted', text: 'hi' });

  setStatus('waiting');
  follower.drain();
  setStatus('idle');
  expect(await next()).toEqual([{ type: 'finished', reply: 'hello' }]);
});

test("claude's hook is silent and blocks nothing when the session's folder is gone", () => {
  const { dir, launch } = prepare('claude');
  const hook = claudeHook(launch);
  rmSync(dir, { recursive: true });
  expect(hook('{}\n')).toMatchObject({ status: 0, stdout: '', stderr: '' });
});
