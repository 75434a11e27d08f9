import { afterEach, expect, jest, test } from '@jest/globals';
import { EventEmitter } from 'node:events';
import type { ClientProcess } from './client-process.js';
import { OutputWatcher } from './output-watcher.js';

function watch() {
  jest.useFakeTimers();
  const output = new EventEmitter();
  const written: string[] = [];
  const announced: string[] = [];
  const client = { output, write: (line: string) => written.push(line), ended: new Promise(() => undefined) };
  new OutputWatcher(client as unknown as ClientProcess, (id) => announced.push(id));
  return { written, announced, hear: (text: string) => output.emit('data', Buffer.from(text)) };
}

afterEach(() => {
  jest.useRealTimers();
});

test('a draw is announced at once, and once for each read', () => {
  const { hear, announced, written } = watch();
  hear('%extended-output %1 0 : a\n%extended-output %12 0 : b\n%extended-output %1 0 : c\n');
  expect(announced).toEqual(['%1', '%12']);
  expect(written).toEqual([]);
});

test('a flood is paused once, continued, and announced again', () => {
  const { hear, announced, written } = watch();
  hear(`%extended-output %1 0 : ${'y'.repeat(8000)}\n`.repeat(300));
  hear('%pause %1\n');
  jest.runAllTimers();
  hear('%continue %1\n');
  expect(written).toEqual(["refresh-client -A '%1:pause'", "refresh-client -A '%1:continue'"]);
  expect(announced).toEqual(['%1', '%1']);
});

test('a pane that tmux pauses by itself is continued', () => {
  const { hear, written } = watch();
  hear('%pause %7\n');
  jest.runAllTimers();
  expect(written).toEqual(["refresh-client -A '%7:continue'"]);
});
