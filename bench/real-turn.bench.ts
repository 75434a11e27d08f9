import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { useAgentCluster } from '../test/agents/support/agent-cluster.js';
import { follow } from './follower.js';
import { measure, printTable } from './measure.js';
import { RawPane } from './raw-pane.js';

const TURNS = 30;

/** A tool goes on drawing for a moment after a turn, which would be counted against the next case. */
const REST_MS = 200;

describe.each([
  ['claude', ['claude']],
  ['codex', ['codex', '--no-daemon']],
])('%s', (tool, command) => {
  const rig = useAgentCluster(tool);

  test('a whole turn', async () => {
    const { cluster, home } = rig;
    const agent = await cluster.session({ tool, mode: 'manual' });
    const stream = await follow(cluster, await agent.show());
    const argv = [...command, ...home.args];
    const raw = await RawPane.start(cluster.folder('raw'), { argv, cwd: cluster.workDir, env: home.env });
    cluster.cleanUps.push(() => raw.stop());
    await raw.until((screen) => /[❯›]/.test(screen));
    await sleep(15 * REST_MS);

    let turn = 1000;
    const after = () => sleep(REST_MS);
    const times = await measure(TURNS, {
      'raw tmux': {
        async run() {
          const words = `Reply${++turn}`;
          await raw.tmux.paste(raw.id, `[[say:${words}]]`);
          await raw.until((screen) => screen.includes(words));
          await raw.press('Enter');
          await raw.until((screen) => screen.split(words).length > 2 && !screen.includes('esc to interrupt'));
        },
        after,
      },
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
