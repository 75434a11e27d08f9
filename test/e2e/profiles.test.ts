import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

const write = (name, text) => writeFileSync(join(cluster.folder('main', 'tools'), name), text);
const screen = (name) => fileURLToPath(new URL(`../../libs/tools/src/${name}.ansi`, import.meta.url));

test('a file adds a tool to a running worker, and its sessions outlive the file', async () => {
  write('mine.yaml', 'extends: demo\nfake: false\nargs: [--background, 2 tasks]\n');
  const agent = await cluster.session({ tool: 'mine' });
  expect(await agent.show()).toMatchObject({ tool: 'mine', status: 'idle', background: '2 tasks' });

  write('mine.yaml', 'extends: demo\npane:\n  columns: wide\n');
  await cluster.worker.kill();
  await cluster.worker.start();
  expect((await agent.ask('hello')).state).toBe('done');

  const fault = expect.stringContaining('mine.yaml:3: pane.columns');
  expect(await cluster.muster(['start', '--tool', 'mine'])).toMatchObject({ code: 1, stderr: fault });
  expect(await cluster.muster(['doctor'])).toMatchObject({ code: 1, stdout: fault });
});

test('a pattern that never ends makes its own panes unknown, and holds up no other', async () => {
  const rule = { name: 'slow', status: 'working', region: 'footer', pattern: '^(.*)*(.*)*(.*)*x$' };
  write(
    'slow.json',
    JSON.stringify({
      extends: 'demo',
      startupMs: 500,
      args: ['--background', 'a'.repeat(60)],
      status: [rule],
    }),
  );
  const [slow, other] = await Promise.all([cluster.session({ tool: 'slow' }), cluster.demo()]);
  expect((await slow.reaches('unknown')).detail).toContain('too slow');
  expect((await other.ask('hello')).state).toBe('done');
});

test('explain reads a saved screen with no server, and names the rule', async () => {
  const offline = { env: { MUSTER_URL: '', MUSTER_TOKEN: '', MUSTER_HOME: cluster.folder('empty') } };
  const explain = (name) =>
    cluster.muster.json(['explain', '--tool', 'claude', screen(`claude/screens/${name}`)], offline);
  expect(await explain('mode-plan')).toMatchObject({ status: 'idle', mode: 'plan', rule: 'composer' });
  expect(await explain('approval-shell')).toMatchObject({
    status: 'waiting',
    mode: 'unknown',
    choice: { title: 'Do you want to proceed?' },
  });
  expect(await explain('exited-to-shell')).toMatchObject({ status: 'exited' });
  expect(await cluster.muster(['explain', '--tool', 'nope', '-'], offline)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Use one of'),
  });
});

test('explain reads the title too, where it is given', async () => {
  const ready = ['explain', '--tool', 'codex', screen('codex/screens/ready')];
  expect(await cluster.muster.json(ready)).toMatchObject({ status: 'idle' });
  expect(await cluster.muster.json([...ready, '--title', '⠋ app'])).toMatchObject({ status: 'working' });
});
