import { expect, test } from '@jest/globals';
import { useForge } from '../support/forge.js';

const forge = useForge();
const { cluster } = forge;

test.each([
  ['--push', { push: true, pr: false }],
  ['--merge', { push: true, pr: true, merge: true }],
])('%s implies a worktree, and arms the handoff', async (flag, armed) => {
  const { id } = await cluster.muster.json(['start', '--tool', 'coder', flag], {
    cwd: forge.project().checkout,
  });
  expect(await cluster.api.session(id, { wait: 30 })).toMatchObject({ worktree: true, armed });
});

test.each([
  ['--dir', '.', '--repo', 'app.git'],
  ['--machine', 'main', '--label', 'a=b'],
])('%s %s with %s is wrong usage', async (...flags) => {
  const refused = await cluster.muster(['start', '--tool', 'demo', ...flags]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot be used with') });
});

test('answer --choice answers only that choice', async () => {
  const agent = await cluster.demo();
  await agent.send('[[ask]]');
  const { choice } = await agent.reaches('waiting');
  const answer = (id) => cluster.muster(['answer', 'yes', '-s', agent.id, '--choice', id]);
  expect(await answer('d-0000000000000000')).toMatchObject({ code: 1 });
  expect((await agent.show()).choice).toEqual(choice);
  expect(await answer(choice.id)).toMatchObject({ code: 0 });
});

test('users add gives the role that it is told to, with a token that works', async () => {
  const { token } = await cluster.muster.json(['users', 'add', 'reader', '--role', 'viewer']);
  expect((await cluster.cli(token, 'reader').json(['whoami'])).user).toMatchObject({
    name: 'reader',
    role: 'viewer',
  });
});
