import { expect, test } from '@jest/globals';
import { noteStep, type ResponseItem, type Steps } from './channel-steps.js';

const says = (content: string): ResponseItem => ({ type: 'message', role: 'assistant', content });
const calls = (id: string, name: string, input: object): ResponseItem => ({
  type: 'function_call',
  call_id: id,
  name,
  arguments: JSON.stringify(input),
});

test('every message but the last is a piece of the reply', () => {
  const steps: Steps = { calls: {} };
  const items = [says('one'), says('two'), calls('1', 'exec_command', { cmd: 'ls' }), says('the reply')];
  expect(items.flatMap((item) => noteStep(steps, item))).toEqual([
    { type: 'text', text: 'one' },
    { type: 'text', text: 'two' },
    { type: 'action', label: 'exec_command' },
  ]);
});

test('a call is open until its result, and has a command only if the usual shell is to run it', () => {
  const steps: Steps = { calls: {} };
  const items: ResponseItem[] = [
    calls('done', 'exec_command', { cmd: 'pwd' }),
    calls('plain', 'exec_command', { cmd: 'ls' }),
    calls('shell', 'exec_command', { cmd: 'ls', shell: './own' }),
    calls('other', 'script', { cmd: 'ls' }),
    { type: 'function_call_output', call_id: 'done' },
  ];
  for (const item of items) noteStep(steps, item);
  expect(steps.calls).toEqual({ plain: 'ls', shell: null, other: null });
});
