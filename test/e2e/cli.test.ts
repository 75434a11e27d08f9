import { execFileSync } from 'node:child_process';
import { describe, expect, test } from '@jest/globals';
import { eventually, isRunning } from '../support/eventually.js';
import { openTerminal } from '../support/terminal.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster({
  worker: {
    env: {
      CLAUDECODE: '1',
      CODEX_THREAD_ID: 'x',
      MUSTER_TOKEN: 'secret',
      npm_config_prefix: '/x',
      KEPT: 'yes',
    },
  },
});

describe('run', () => {
  test.concurrent('prints the reply and nothing else, and finishes the session', async () => {
    const ran = await cluster.muster(['run', 'Hello', '--tool', 'demo', '--name', 'plain']);
    expect(ran).toEqual({ code: 0, stdout: 'You said: Hello\n', stderr: '' });
    expect(await cluster.api.session('plain')).toMatchObject({
      status: 'ended',
      outcome: 'done',
      pane: null,
    });
  });

  test.concurrent('exits 1 with the reason when the turn fails', async () => {
    const ran = await cluster.muster([
      'run',
      '[[fail:login expired]]',
      '--tool',
      'demo',
      '--name',
      'failing',
    ]);
    expect(ran).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('login expired') });
    expect((await cluster.api.session('failing')).outcome).toBe('failed');
  });

  test.concurrent('exits 1 with what the tool said when it cannot start', async () => {
    const ran = await cluster.muster(['run', 'hi', '--tool', 'demo', '--', '--no-such-flag']);
    expect(ran).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/not typed.*exit code \d.*no-such-flag/),
    });
  });

  test.concurrent(
    'exits 3 at a dialog, and the session finishes by itself once that is answered',
    async () => {
      const ran = await cluster.muster(['run', '[[ask:rm -r build]]', '--tool', 'demo', '--name', 'asking']);
      expect(ran).toMatchObject({
        code: 3,
        stdout: '',
        stderr: expect.stringMatching(/rm -r build.*1\. Yes.*muster answer/s),
      });
      await cluster.muster.json(['answer', 'yes', '-s', 'asking']);
      await eventually(async () => expect((await cluster.api.session('asking')).outcome).toBe('done'));
    },
  );

  test.concurrent('asks on a terminal, and picks an option by its label', async () => {
    const terminal = openTerminal(cluster);
    terminal.type('muster run hi --tool demo -- --trust-dialog');
    await terminal.shows('Your answer:');
    terminal.type('yes');
    await eventually(() => expect(terminal.screen()).toContain('You said: hi\n[exit 0]'));
  });

  test.concurrent('exits 4 when time runs out, and wait --turn then gets the reply', async () => {
    const ran = await cluster.muster([
      'run',
      '[[work:3000]][[say:late]]',
      '--tool',
      'demo',
      '--timeout',
      '0.2',
      '--json',
    ]);
    expect(ran.code).toBe(4);
    expect(await cluster.muster(['wait', '--turn', JSON.parse(ran.stdout).id])).toMatchObject({
      code: 0,
      stdout: 'late\n',
    });
  });
});

describe('sessions and turns', () => {
  test.concurrent('start, send, turns, show, ls and events print the documented shapes', async () => {
    const dir = cluster.folder('work', 'a repo');
    execFileSync('git', ['init', '-q', '-b', 'topic', dir]);
    const session = await cluster.muster.json(
      ['start', '--tool', 'demo', '--name', 'shapes', '--mode', 'plan'],
      { cwd: dir },
    );
    expect(session).toMatchObject({
      name: 'shapes',
      tool: 'demo',
      machine: 'main',
      choice: null,
      workspace: dir,
      branch: 'topic',
      pane: { socket: expect.stringMatching(/^\//), id: expect.stringMatching(/^%\d+$/) },
    });

    const sent = await cluster.muster.json(['send', 'hi', '-s', 'shapes', '--key', 'ключ']);
    expect(await cluster.muster.json(['send', 'hi', '-s', 'shapes', '--key', 'ключ'])).toMatchObject({
      id: sent.id,
    });
    expect(await cluster.muster.json(['wait', '-s', 'shapes'])).toMatchObject({
      id: session.id,
      status: 'idle',
      mode: 'plan',
    });
    const { name: author } = await cluster.api.me();
    expect(await cluster.muster.json(['turns', '-s', 'shapes'])).toMatchObject([
      { id: sent.id, state: 'done', text: 'hi', reply: 'You said: hi', author },
    ]);
    expect(await cluster.muster.json(['ls'])).toContainEqual(
      await cluster.muster.json(['show', '-s', session.id]),
    );
    expect((await cluster.muster(['capture', '-s', 'shapes'])).stdout).toContain('● You said: hi');

    await cluster.muster.json(['finish', '-s', 'shapes']);
    const entries = await cluster.muster.json(['events', '-s', 'shapes']);
    expect(entries.map(Object.keys)).toEqual(entries.map(() => ['seq', 'at', 'event']));
    const states = entries.flatMap(({ event }) => (event.kind === 'turn' ? event.state : []));
    expect([states, entries.at(-1).event]).toEqual([
      ['queued', 'dispatched', 'delivered', 'done'],
      { kind: 'end', ok: true },
    ]);
    expect((await cluster.muster.json(['ls'])).map(({ id }) => id)).not.toContain(session.id);
    expect((await cluster.muster.json(['ls', '--all'])).map(({ id }) => id)).toContain(session.id);
  });

  test.concurrent('events --follow prints what comes, and ends with the session', async () => {
    const agent = await cluster.demo();
    const following = cluster.muster.start(['events', '--follow', '--json', '-s', agent.id]);
    await eventually(() => expect(following.output.stdout).toContain('settled'));
    await agent.ask('hello');
    await cluster.api.end(agent.id, 'stop');
    const { code, stdout } = await following.done;
    expect([
      code,
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ]).toEqual([0, await cluster.api.events(agent.id)]);
  });

  test.concurrent('wait gives 0 for the first of several, 4 for time-out, and 3 for a dialog', async () => {
    const [slow, quick] = await Promise.all([cluster.demo(), cluster.demo()]);
    await Promise.all([slow.send('[[work:60000]]'), quick.send('[[work:300]]')]);
    const both = ['wait', '-s', slow.id, '-s', quick.id];
    expect(await cluster.muster.json([...both, '--any'])).toMatchObject({ id: quick.id, status: 'idle' });
    expect((await cluster.muster([...both, '--timeout', '0.3'])).code).toBe(4);
    await quick.send('[[ask]]');
    expect((await cluster.muster(['wait', '-s', quick.id])).code).toBe(3);
  });

  test.concurrent("an agent's control codes reach no terminal, and --json keeps them exact", async () => {
    const agent = await cluster.demo();
    const turn = await agent.ask('hi');
    const hostile = 'a\x1b]0;title\x07b\u009b2Jc\rd';
    await cluster.sql('UPDATE "Turn" SET reply = $1 WHERE id = $2', [hostile, turn.id]);
    for (const args of [
      ['wait', '--turn', turn.id],
      ['turns', '-s', agent.id],
      ['turns', '-s', agent.id, '--json'],
    ]) {
      expect((await cluster.muster(args)).stdout).not.toMatch(/[\x1b\x07\u009b\r]/);
    }
    expect((await cluster.muster.json(['wait', '--turn', turn.id])).reply).toBe(hostile);
  });

  test.concurrent(
    "a pane gets its session's variables, and none of the agent that started the worker",
    async () => {
      const agent = await cluster.demo([], { env: { EXTRA: 'a "b" $c #{d}\ne' } });
      const [{ env }] = agent.seen('start');
      expect(env).toMatchObject({ EXTRA: 'a "b" $c #{d}\ne', KEPT: 'yes', MUSTER_SESSION_ID: agent.id });
      expect(
        ['CLAUDECODE', 'CODEX_THREAD_ID', 'MUSTER_TOKEN', 'npm_config_prefix'].filter((name) => name in env),
      ).toEqual([]);
    },
  );
});

describe('stop', () => {
  test.concurrent('an idle agent gets its exit keys', async () => {
    const agent = await cluster.demo();
    expect(await cluster.muster.json(['stop', '-s', agent.id])).toMatchObject({
      status: 'ended',
      outcome: 'stopped',
    });
    expect(agent.seen('quit')).toMatchObject([{ by: 'keys' }]);
  });

  test.concurrent(
    'at a dialog or over a draft it gets a signal instead, and every turn has an outcome',
    async () => {
      const [asking, drafting] = await Promise.all([cluster.demo(), cluster.demo()]);
      await asking.send('[[ask]]');
      await asking.reaches('waiting');
      await asking.send('never');
      drafting.tmux('send-keys', '-l', 'a draft');
      await drafting.shows('a draft');

      await cluster.muster.json(['stop', '-s', asking.id, '-s', drafting.id]);
      expect([asking.seen('quit'), drafting.seen('quit')]).toMatchObject([
        [{ by: 'SIGTERM' }],
        [{ by: 'SIGTERM' }],
      ]);
      expect([asking.seen('dialog-key'), drafting.prompts()]).toEqual([[], []]);
      expect((await asking.turns()).map(({ state }) => state)).toEqual(['interrupted', 'cancelled']);
    },
  );

  test.concurrent('an agent that ignores both is killed, and the timeline says so', async () => {
    const agent = await cluster.demo(['--ignore-exit']);
    await cluster.muster.json(['stop', '-s', agent.id]);
    expect(isRunning(agent.seen('start')[0].pid)).toBe(false);
    expect(await agent.events()).toContainEqual({
      kind: 'log',
      message: expect.stringContaining('graceful_exit_timeout'),
    });
  });

  test.concurrent('it goes ahead of a send that is waiting on the agent', async () => {
    const agent = await cluster.demo(['--discard-input-ms', '600000']);
    const turn = await agent.send('hello');
    await cluster.api.end(agent.id, 'stop');
    expect((await agent.ended(turn)).state).toBe('cancelled');
  });
});

describe('a person at a terminal', () => {
  test.concurrent('attach fits the pane to their terminal, unless that is tiny', async () => {
    const agent = await cluster.demo();
    const size = () => agent.tmux('display', '-p', '#{pane_width}x#{pane_height}').trim();
    const terminal = openTerminal(cluster, { columns: 90, rows: 30 });
    terminal.type(`muster attach -s ${agent.id}`);
    await terminal.shows('manual mode');
    expect(size()).toBe('90x29');
    terminal.type('typed by hand');
    await eventually(async () =>
      expect(await agent.turns()).toMatchObject([{ author: '(pane)', state: 'done' }]),
    );

    terminal.tmux('resize-window', '-x', '2', '-y', '1');
    expect((await agent.ask('hello')).state).toBe('done');
    await eventually(() => expect(size()).toBe('120x40'));
  });
});

test('a second worker, with its own home, joins through the one port and runs a session', async () => {
  const second = await cluster.addWorker('second', { args: ['--label', 'gpu=yes'] });
  const ran = await cluster.muster([
    'run',
    'Hello',
    '--tool',
    'demo',
    '--label',
    'gpu=yes',
    '--name',
    'remote',
  ]);
  expect(ran).toMatchObject({ code: 0, stdout: 'You said: Hello\n' });
  expect((await cluster.api.session('remote')).machine).toBe('second');
  expect(await cluster.muster.json(['machines'])).toMatchObject([
    { name: 'main', online: true },
    { name: 'second', online: true, labels: { gpu: 'yes' }, tools: expect.arrayContaining(['demo']) },
  ]);

  const reused = await cluster.muster(second.args, { env: { MUSTER_HOME: cluster.folder('third') } });
  expect(reused).toMatchObject({ code: 1, stderr: expect.stringContaining('wrong, used') });
});
