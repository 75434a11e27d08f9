import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { useAgentCluster } from '../test/agents/support/agent-cluster.js';
import { follow } from './follower.js';
import { measure, printTable } from './measure.js';
import { RawPane } from './raw-pane.js';

const TURNS = 30;

/** A tool goes on drawing for a moment after a turn, which would be counted against the next case. */
const REST_MS = 200;

const IDLE_HOOK = [{ hooks: [{ type: 'command', command: 'cat >/dev/null' }] }];
const WITH_HOOKS = [
  '--settings',
  JSON.stringify({ hooks: { UserPromptSubmit: IDLE_HOOK, Stop: IDLE_HOOK } }),
];

describe.each([
  ['claude', { 'raw tmux': [], 'raw tmux, with two hooks that do nothing': WITH_HOOKS }],
  ['codex', { 'raw tmux': ['--no-daemon'] }],
])('%s', (tool, floors) => {
  const rig = useAgentCluster(tool);
  const after = () => sleep(REST_MS);
  let turn = 1000;

  async function rawCase(args) {
    const { cluster, home } = rig;
    const request = { argv: [tool, ...args, ...home.args], cwd: cluster.workDir, env: home.env };
    const raw = await RawPane.start(cluster.folder(`raw-${args.length}`), request);
    cluster.cleanUps.push(() => raw.stop());
    await raw.until((screen) => /[❯›]/.test(screen));
    await sleep(15 * REST_MS);
    const run = async () => {
      const words = `Reply${++turn}`;
      await raw.tmux.paste(raw.id, `[[say:${words}]]`);
      await raw.until((screen) => screen.includes(words));
      await raw.press('Enter');
      await raw.until((screen) => screen.split(words).length > 2 && !screen.includes('esc to interrupt'));
    };
    return { run, after };
  }

  test('a whole turn', async () => {
    const agent = await rig.cluster.session({ tool, mode: 'manual' });
    const stream = await follow(rig.cluster, await agent.show());
    const cases = {};
    for (const [name, args] of Object.entries(floors)) cases[name] = await rawCase(args);

    const times = await measure(TURNS, {
      ...cases,
      Muster: {
        run: () =>
          Promise.all([stream.next(({ state }) => state === 'done'), agent.send(`[[say:Reply${++turn}]]`)]),
        after,
      },
    });
    expect((await agent.turns()).at(-1).reply).toBe(`Reply${turn}`);
    printTable(
      `A whole turn on ${tool}`,
      'raw tmux',
      Object.entries(times).map((row) => [...row, times['raw tmux']]),
    );
  });
});
