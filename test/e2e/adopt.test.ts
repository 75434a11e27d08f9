import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { eventually, isRunning } from '../support/eventually.js';
import { FORTY_LINES, KEY_LOOKALIKES } from '../support/prompts.js';
import { openTerminal } from '../support/terminal.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();
const DEMO = fileURLToPath(new URL('../../dist/apps/worker/src/demo/main.js', import.meta.url));

let terminals = 0;

/** A person's own tmux, with the demo agent started from its shell. */
async function personsAgent(launch = (command) => command) {
  const terminal = openTerminal(cluster, { columns: 100, rows: 30 });
  // tmux 3.2 gives a detached session 80x24, whatever size it is asked for.
  terminal.tmux('resize-window', '-x', '100', '-y', '30');
  const log = join(cluster.dir, `adopted-${terminals++}.log`);
  terminal.type(launch(`"$NODE" "${DEMO}" --log "${log}"`));
  await terminal.shows('manual mode');
  const seen = (type) =>
    readFileSync(log, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter((entry) => entry.type === type);
  const adopt = ['adopt', '%0', '--socket', terminal.socket];
  return { terminal, seen, adopt, pid: seen('start')[0].pid };
}

async function adopted(launch) {
  const person = await personsAgent(launch);
  const agent = cluster.handle(await cluster.muster.json(person.adopt));
  return { ...person, agent };
}

test.concurrent('an adopted agent takes prompts and answers, and stop leaves it as it was', async () => {
  const { agent, terminal, seen, pid } = await adopted();
  const settings = () =>
    ['show-options -g', 'show-options -w', 'show-options -p', 'list-panes', 'list-buffers'].map((command) =>
      terminal.tmux(...command.split(' ')).replace(/\[history.*?\]/, ''),
    );
  const before = settings();
  expect(await agent.show()).toMatchObject({
    tool: 'demo',
    adopted: true,
    status: 'idle',
    workspace: cluster.workDir,
  });

  const texts = [...KEY_LOOKALIKES.slice(-4), `[[say:long]]\n${FORTY_LINES}`.slice(0, 150), '[[ask]]'];
  const turns = [];
  for (const text of texts) turns.push(await agent.send(text));
  await agent.reaches('waiting');
  await cluster.api.answer(agent.id, { option: 'No' });
  expect(await agent.ended(turns.at(-1))).toMatchObject({
    state: 'done',
    reply: 'Refused.',
    replySource: 'screen',
  });
  expect(seen('prompt').map(({ text }) => text)).toEqual(texts);
  expect((await agent.turns()).map(({ state }) => state)).toEqual(texts.map(() => 'done'));

  await cluster.muster.json(['stop', '-s', agent.id]);
  expect([isRunning(pid), seen('quit'), settings()]).toEqual([true, [], before]);
});

test.concurrent("a person's own prompt in it becomes a turn", async () => {
  const { agent, terminal } = await adopted();
  terminal.type('[[work:1500]][[say:by hand]]');
  await eventually(async () =>
    expect(await agent.turns()).toMatchObject([{ author: '(pane)', reply: 'by hand' }]),
  );
});

test.concurrent.each([
  ['quits', 'SIGTERM', undefined],
  ['is killed, and leaves its last frame', 'SIGKILL', undefined],
  [
    'is killed under a wrapper that has the name of the shell',
    'SIGKILL',
    (command) => `sh -c '${command}; true'`,
  ],
])('when the agent %s, no prompt reaches the shell', async (_name, signal, launch) => {
  const { agent, terminal, pid } = await adopted(launch);
  await agent.ask('warm');
  process.kill(pid, signal);
  const marker = `marker-${pid}`;
  const outcome = await agent.ask(`touch ${marker}\ntouch ${marker}`).then(
    ({ state }) => state,
    () => 'failed',
  );

  await agent.reaches('exited');
  await expect(agent.send(`touch ${marker}`)).rejects.toThrow('has exited');
  expect([outcome, existsSync(join(cluster.workDir, marker)), terminal.screen().includes(marker)]).toEqual([
    'failed',
    false,
    false,
  ]);
});

test.concurrent('a suspended agent gets its turn only once it has the terminal again', async () => {
  const { agent, terminal, seen, pid } = await adopted();
  process.kill(pid, 'SIGSTOP');
  const turn = await agent.send('touch suspended');
  expect((await agent.reaches('unknown')).detail).toContain('not in the foreground');

  terminal.tmux('send-keys', '-l', 'fg\n');
  await eventually(() =>
    expect(terminal.tmux('display', '-p', '#{pane_current_command}')).toContain('muster-demo'),
  );
  terminal.tmux('resize-window', '-x', '101');
  await agent.ended(turn);
  expect([seen('prompt').map(({ text }) => text), existsSync(join(cluster.workDir, 'suspended'))]).toEqual([
    ['touch suspended'],
    false,
  ]);
});

test.concurrent('a pane that is closed is lost', async () => {
  const { agent, terminal } = await adopted();
  terminal.close();
  expect((await agent.reaches('lost')).detail).toBe('its pane is gone');
});

test.concurrent('a shell, a missing pane, a taken pane and a wrong tool are refused', async () => {
  const shell = openTerminal(cluster);
  const { adopt } = await adopted();
  const free = await personsAgent();
  const own = await cluster.demo();
  const attempts = [
    [['adopt', '%0', '--socket', shell.socket, '--tool', 'demo'], 'No agent is running'],
    [['adopt', '%9', '--socket', shell.socket], 'tmux has no pane %9'],
    [adopt, 'already has that pane'],
    [[...free.adopt, '--tool', 'claude'], 'runs demo, not claude'],
    [['adopt', own.pane.id, '--socket', own.pane.socket], 'Muster started that pane'],
  ];
  for (const [args, message] of attempts) {
    expect(await cluster.muster(args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
});

test('a restarted worker takes an adopted pane back', async () => {
  const { agent } = await adopted();
  await cluster.worker.kill();
  await cluster.worker.start();
  expect((await agent.ask('hello')).reply).toBe('You said: hello');
});

test('a terminal that is attached to an adopted pane closes with its session', async () => {
  const { agent } = await adopted();
  const viewer = openTerminal(cluster);
  viewer.type(`muster attach -s ${agent.id}`);
  await viewer.shows('manual mode');
  await cluster.api.end(agent.id, 'stop');
  await eventually(() => expect(viewer.screen()).toMatch(/\[exit \d/));
});
