import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { DEFAULT_PORT } from '#protocol';
import { removeServices, startPostgres, startRedis } from '../../apps/cli/src/services/index.js';
import { cliIn } from '../support/cli.js';
import { killAgents } from '../support/cluster.js';
import { eventually, isRunning } from '../support/eventually.js';

// These tests share one home, and each leaves it as the next one needs it.
const dir = mkdtempSync(join(tmpdir(), 'muster-up-'));
const home = join(dir, 'my home');
const services = join(home, 'services');
const muster = cliIn({ cwd: dir, env: { HOME: dir, MUSTER_HOME: home } });
const squatter = createServer();

const ask = async (text) => (await muster(['send', text, '-s', 'kept', '--wait', '--timeout', '60'])).stdout;
const pidOf = (name) =>
  JSON.parse(
    readFileSync(join(home, 'logs', `${name}.log`), 'utf8')
      .trim()
      .split('\n')
      .at(-1),
  ).pid;

beforeAll(async () => {
  // If this fails, the port is taken all the same.
  await once(squatter.listen(DEFAULT_PORT, '127.0.0.1'), 'listening').catch(() => undefined);
});

afterAll(async () => {
  squatter.close();
  await muster(['down']);
  killAgents(home);
  await removeServices(services);
  rmSync(dir, { recursive: true, force: true });
});

test('before up, commands say how to begin', async () => {
  expect(await muster(['ls'])).toMatchObject({ code: 1, stderr: expect.stringContaining('muster up') });
  expect(await muster(['doctor'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/fail.*\n.*Fix: Run `muster up`/),
  });
  const taken = await muster(['up', '--detach', '--port', `${DEFAULT_PORT}`]);
  expect(taken).toMatchObject({ code: 1, stderr: expect.stringContaining('is taken') });
});

test('up finds a free port, logs in and runs a turn, and a second up changes nothing', async () => {
  const login = await muster.json(['up', '--detach']);
  expect(login).toEqual({
    url: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/),
    token: expect.any(String),
  });
  expect(await muster(['run', 'Hello', '--tool', 'demo'])).toMatchObject({
    code: 0,
    stdout: 'You said: Hello\n',
  });
  expect(await muster.json(['up', '--detach'])).toEqual(login);
  await muster.json(['start', '--tool', 'demo', '--name', 'kept']);
});

test("doctor passes, and names the fix for a tool that only the worker's PATH lacks", async () => {
  const offered = (await muster.json(['machines']))[0].tools;
  mkdirSync(join(dir, 'bin'));
  symlinkSync(process.execPath, join(dir, 'bin', 'codex'));
  const checks = await muster.json(['doctor'], {
    env: { PATH: [join(dir, 'bin'), process.env.PATH].join(delimiter) },
  });
  const fix = offered.includes('codex')
    ? undefined
    : `Restart the worker with --tool-path codex=${dir}/bin/codex`;
  expect(checks.find(({ name }) => name === 'tool codex').fix).toBe(fix);
  expect(checks).toContainEqual(expect.objectContaining({ name: 'worker', state: 'ok' }));
});

test.each([
  ['Redis', async () => (await startRedis(services)).pid],
  ['Postgres', async () => (await startPostgres(services)).pid],
  ['the coordinator', () => pidOf('coordinator')],
  ['the worker', () => pidOf('worker')],
])('when %s is killed it comes back, and the agent carries on', async (name, findPid) => {
  const pid = await findPid();
  process.kill(pid, 'SIGKILL');
  await eventually(async () => expect((await muster(['ls'])).code).toBe(0));
  expect(await ask(name)).toBe(`You said: ${name}\n`);
});

test('down stops every server and no agent', async () => {
  const pids = [
    pidOf('coordinator'),
    pidOf('worker'),
    (await startRedis(services)).pid,
    (await startPostgres(services)).pid,
  ];
  expect(await muster.json(['down'])).toEqual({ wasUp: true });
  await eventually(() => expect(pids.filter(isRunning)).toEqual([]));
  expect(await muster.json(['down'])).toEqual({ wasUp: false });
});

test('after the supervisor crashes, up takes everything back', async () => {
  const foreground = muster.start(['up']);
  await eventually(() => expect(foreground.output.stdout).toContain('muster run "Hello" --tool demo'));
  foreground.child.kill('SIGKILL');
  await foreground.done;

  await muster.json(['up', '--detach']);
  expect(await ask('again')).toBe('You said: again\n');
  expect((await muster(['capture', '-s', 'kept'])).stdout).toContain('You said: Redis');
  expect(await muster.json(['machines'])).toHaveLength(1);
});

test('with --no-worker, the coordinator is up and the machine is not', async () => {
  await muster.json(['down']);
  await muster.json(['up', '--detach', '--no-worker']);
  await eventually(async () => expect(await muster.json(['machines'])).toMatchObject([{ online: false }]));
});
