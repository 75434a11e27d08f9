import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { textOfSize } from '../test/support/prompts.js';
import { follow } from './follower.js';
import { measure, printTable } from './measure.js';
import { RawPane } from './raw-pane.js';

/** The polling model takes a second a round, so it sits most of them out. */
const SLOW = 8;

const isTurn = (state) => (event) => event.kind === 'turn' && event.state === state;
const work = () => `[[work:${80 + Math.floor(Math.random() * 50)}]]`;

async function followed(cluster, flags = [], request = {}) {
  const agent = await cluster.demo(flags, request);
  return Object.assign(agent, await follow(cluster, await agent.show()), {
    settle: () => cluster.api.session(agent.id, { wait: 30 }),
  });
}

async function deliveries(cluster, raw, samples) {
  const rows = [];
  for (const [label, bytes, count] of [
    ['40 B', 40, samples],
    ['20 KB', 20_000, samples / 4],
    ['1 MB', 2 ** 20, samples / 20],
  ]) {
    const agent = await followed(cluster);
    // The agent works for a moment, so that a delivery is timed by itself and not with the turn's end.
    const text = `[[work:25]][[say:ok]]${textOfSize(bytes - 21)}`;
    const times = await measure(count, {
      raw: { run: () => raw.send(text), after: () => raw.idle() },
      polling: { run: () => raw.polled().send(text), every: SLOW },
      muster: {
        run: () => Promise.all([agent.next(isTurn('delivered')), agent.send(text)]),
        after: agent.settle,
      },
    });
    rows.push(
      [`${label}: Muster`, times.muster, times.muster],
      [`${label}: raw tmux`, times.raw, times.muster],
      [`${label}: the polling model`, times.polling, times.muster],
    );
  }
  printTable('Request to verified delivery', 'Muster', rows);
}

async function dialogs(agent, raw, samples) {
  const seenBy = (watcher) => ({
    async run() {
      await raw.send(`${work()}[[ask]]`);
      await watcher.until((screen) => screen.includes('Do you want'));
      return { ms: Date.now() - raw.timeOf('dialog') };
    },
    after: () => raw.press('2').then(() => raw.idle()),
  });
  const times = await measure(samples, {
    Muster: {
      async run() {
        const [at] = await Promise.all([
          agent.next(({ kind }) => kind === 'choice'),
          agent.send(`${work()}[[ask]]`),
        ]);
        return { ms: at - agent.seen('dialog').at(-1).at };
      },
      async after() {
        const ended = agent.next((event) => event.kind === 'settled');
        agent.tmux('send-keys', '2');
        await ended;
      },
    },
    'raw tmux': seenBy(raw),
    'the polling model': { ...seenBy(raw.polled()), every: SLOW },
  });
  printTable(
    'Dialog drawn to client told, from the screen alone',
    'Muster',
    Object.entries(times).map((row) => [...row, times.Muster]),
  );
}

async function finishes(withChannel, withScreen, raw, samples) {
  const heardBy = (agent) => ({
    async run() {
      const [at] = await Promise.all([agent.next(isTurn('done')), agent.send(work())]);
      return { ms: at - agent.seen('end').at(-1).at };
    },
    after: agent.settle,
  });
  const seenBy = (look) => async () => {
    await raw.send(work()).then(look);
    return { ms: Date.now() - raw.timeOf('end') };
  };
  const times = await measure(samples, {
    'Muster, with an event channel': heardBy(withChannel),
    'Muster, from the screen alone': heardBy(withScreen),
    'raw tmux': { run: seenBy(() => raw.idle()) },
    'the polling model': { run: seenBy(() => raw.polled().idle()), every: SLOW },
  });
  printTable(
    'Turn finished to reply at the client',
    'the first',
    Object.entries(times).map((row) => [...row, Object.values(times)[0]]),
  );
}

export default async function bench(cluster, samples) {
  mkdirSync(join(cluster.worker.home, 'tools'));
  writeFileSync(join(cluster.worker.home, 'tools', 'mute.yaml'), 'extends: demo\nchannel: null\n');
  const raw = await RawPane.start(cluster.folder('raw'));
  cluster.cleanUps.push(() => raw.stop());
  const mute = await followed(cluster, ['--no-events'], { tool: 'mute' });
  await deliveries(cluster, raw, samples);
  await dialogs(mute, raw, samples / 2);
  await finishes(await followed(cluster), mute, raw, samples / 2);
}
