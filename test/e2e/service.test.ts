import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { cliIn } from '../support/cli.js';
import { killAgents } from '../support/cluster.js';
import { eventually, isRunning } from '../support/eventually.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster({ worker: null });

/** Root's unit goes to /etc, so the CLI is told that it is somebody else. */
const NOT_ROOT = '--import=data:text/javascript,process.geteuid=()=>1000';

async function newAccount(name: string) {
  const HOME = cluster.folder(name);
  const home = join(HOME, 'a $b 5%');
  const muster = cliIn({ cwd: cluster.workDir, env: { HOME, MUSTER_HOME: home, NODE_OPTIONS: NOT_ROOT } });
  const install = (...args: string[]) => muster(['worker', 'install', ...args]);
  expect((await install('--print')).stdout).toContain('WantedBy=default.target');

  const units = () =>
    readdirSync(HOME, { recursive: true, encoding: 'utf8' })
      .filter((file) => /^\.config\/systemd\/user\/.*\.service$/.test(file))
      .map((file) => readFileSync(join(HOME, file), 'utf8'));
  return { home, install, units };
}

/** The words of a setting, as systemd reads them. */
function setting(unit: string, name: string): string[] {
  return unit
    .split('\n')
    .filter((line) => line.startsWith(`${name}=`))
    .flatMap((line) => line.slice(name.length + 1).match(/"(\\.|[^"\\])*"|\S+/g) ?? [])
    .map((word) => (word.startsWith('"') ? JSON.parse(word) : word).replaceAll('%%', '%'));
}

/** Runs a unit with its own command and variables and no others. */
function startUnit(unit: string) {
  const [program, ...args] = setting(unit, 'ExecStart').map((word) => word.replaceAll('$$', '$'));
  const env = Object.fromEntries(setting(unit, 'Environment').map((pair) => pair.split(/=(.*)/)));
  const child = spawn(program, args, { env, cwd: '/', stdio: 'ignore' });
  const exited = once(child, 'exit');
  cluster.cleanUps.unshift(() => child.kill('SIGKILL'));

  return async function stop() {
    // In this mode systemd signals the main process, and leaves the rest of the control group alone.
    expect(setting(unit, 'KillMode')).toEqual(['process']);
    child.kill('SIGTERM');
    expect(await exited).toEqual([0, null]);
  };
}

(process.platform === 'linux' ? describe : describe.skip)('muster worker install', () => {
  test('writes a unit whose restart leaves the agent to finish its turn', async () => {
    const { home, install, units } = await newAccount('box');
    const { token } = await cluster.api.invite();
    const root = cluster.folder('work', '"x" $HOME %h');
    const flags = ['--name', 'box', '--root', '"x" $HOME %h', '--label', 'os=linux'];
    const installed = await install('--join', cluster.url, '--token', token, ...flags);
    expect(installed).toMatchObject({ code: 0, stdout: expect.stringContaining('loginctl enable-linger') });
    const [unit] = units();
    expect(unit).not.toContain(token);
    expect((await install('--print', ...flags)).stdout).toBe(unit);

    cluster.cleanUps.push(() => killAgents(home));
    const stop = startUnit(unit);
    await eventually(async () =>
      expect(await cluster.api.machines()).toMatchObject([
        { name: 'box', online: true, roots: [root], labels: { os: 'linux' } },
      ]),
    );
    const agent = await cluster.demo([], { machine: 'box', dir: root });
    const turn = await agent.send('[[ask]][[say:made it]]');
    await agent.reaches('waiting');

    await stop();
    await eventually(async () => expect((await agent.show()).offline).toBe(true));
    expect(isRunning(agent.seen('start')[0].pid)).toBe(true);

    startUnit(unit);
    await eventually(() => cluster.muster.json(['answer', 'yes', '-s', agent.id]));
    expect(await agent.ended(turn)).toMatchObject({
      state: 'done',
      reply: expect.stringContaining('made it'),
    });
    expect(agent.seen('start')).toHaveLength(1);
  });

  test('a unit with no flags takes none from a later start by hand', async () => {
    const { home, install, units } = await newAccount('plain');
    await install('--join', cluster.url, '--token', (await cluster.api.invite()).token, '--name', 'plain');
    const [unit] = units();
    const reports = (fields) =>
      eventually(async () =>
        expect((await cluster.api.machines()).find(({ name }) => name === 'plain')).toMatchObject(fields),
      );

    cluster.cleanUps.push(() => killAgents(home));
    const stop = startUnit(unit.replace(/^ExecStart=.*/m, '$& --label by=hand'));
    await reports({ online: true, labels: { by: 'hand' } });
    await stop();

    startUnit(unit);
    await reports({ online: true, labels: expect.not.objectContaining({ by: 'hand' }) });
  });

  test('writes nothing for a machine that has not joined', async () => {
    const { install, units } = await newAccount('stranger');
    expect(await install()).toMatchObject({ code: 2, stderr: expect.stringContaining('has not joined') });
    expect(await install('--join', cluster.url, '--token', 'wrong')).toMatchObject({ code: 1 });
    expect(units()).toEqual([]);
  });

  test('spends no invite on --print or on a bad flag', async () => {
    const { install, units } = await newAccount('careful');
    const joining = [
      '--join',
      cluster.url,
      '--token',
      (await cluster.api.invite()).token,
      '--name',
      'careful',
    ];
    expect(await install(...joining, '--print')).toMatchObject({ code: 0 });
    expect((await install(...joining, '--root', 'missing')).stderr).toContain('is not a directory');
    expect(units()).toEqual([]);
    expect((await cluster.api.machines()).map(({ name }) => name)).not.toContain('careful');

    expect(await install(...joining)).toMatchObject({ code: 0 });
    expect(units()).toHaveLength(1);
  });
});
