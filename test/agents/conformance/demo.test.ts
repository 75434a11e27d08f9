import { expect, test } from '@jest/globals';
import { systemPrompt } from '#timeline';
import { eventually } from '../../support/eventually.js';
import { useCluster } from '../../support/use-cluster.js';

const cluster = useCluster();

const driven = async (agent, ...types) =>
  (await agent.events())
    .filter(({ kind, event }) => kind === 'driver' && types.includes(event.type))
    .map(({ event }) => event);

test('demo is given the system prompt, also on resume, and its model is reported', async () => {
  const text = systemPrompt({ needsCommand: false });
  const agent = await cluster.demo(['--model', 'tiny']);
  await agent.ask('hello');
  await cluster.api.end(agent.id, 'finish');
  await cluster.api.resume(agent.id);
  await agent.ask('again');
  expect(agent.seen('start').map(({ env }) => env.MUSTER_DEMO_SYSTEM_PROMPT)).toEqual([text, text]);
  const events = await agent.events();
  expect(events).toContainEqual({ kind: 'system-prompt', text });
  expect(events.filter(({ kind }) => kind === 'session').map(({ model }) => model)).toEqual(['tiny', 'tiny']);
});

test('demo asks about each exact command, and its options run it once or refuse it', async () => {
  const agent = await cluster.demo();
  const turn = await agent.send('[[ask:echo  one\\necho two]][[ask:rm three]]');
  for (const [command, which] of [
    ['echo  one\necho two', 'allow'],
    ['rm three', 'deny'],
  ]) {
    const { id, permission } = await eventually(async () => {
      const { choice } = await agent.show();
      expect(choice?.permission?.command).toBe(command);
      return choice;
    });
    await cluster.api.answer(agent.id, { option: permission[which], choice: id });
  }
  await agent.ended(turn);
  expect(agent.seen('answer').map(({ label }) => label)).toEqual(['Yes', 'No']);
});

test("demo's steps and its usage limit reach the timeline", async () => {
  const agent = await cluster.demo();
  expect((await agent.ask('[[say:Looking.]][[use:Grep]][[notice:Retried.]][[say:Found.]]')).reply).toBe(
    'Found.',
  );
  await agent.send('[[limit]]');
  await agent.reaches('limited');
  expect(await driven(agent, 'text', 'action', 'notice', 'rate-limit')).toEqual([
    { type: 'text', text: 'Looking.' },
    { type: 'action', label: 'Grep' },
    { type: 'notice', message: 'Retried.' },
    { type: 'rate-limit', limit: expect.objectContaining({ status: 'rejected' }) },
  ]);
});
