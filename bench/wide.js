import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { git } from '../test/support/github/git.js';
import { serveMcp } from '../test/support/mcp.js';
import { startSampleApp } from '../test/support/sample-app/index.js';
import { seedEvents, seedSessions } from '../test/support/seed.js';
import { measure, printGrowth } from './measure.js';

const CHECK = {
  tool: 'browser.assert',
  args: { that: { text: { target: { testId: 'total' }, equals: 'Total: 0' } } },
};

const textOf = (bytes) =>
  Array.from({ length: bytes / 50 }, (_, at) => `${at} ünï `.padEnd(47, 'x')).join('\n');

async function changedFiles(cluster, count) {
  const dir = cluster.folder('work', `repo-${count}`);
  git(dir, 'init', '--initial-branch=main');
  git(dir, 'commit', '--allow-empty', '--message', 'Begin');
  const agent = await cluster.session({ tool: 'demo', dir, worktree: true });
  const { workspace } = await agent.show();
  mkdirSync(join(workspace, 'src'));
  for (let at = 0; at < count; at++) writeFileSync(join(workspace, 'src', `${at}.txt`), textOf(1000));
  return agent.id;
}

/** From a coordinator's return until it has every reply that piled up while it was stopped. */
async function backlog(cluster, agent, count) {
  const { seq } = await agent.show();
  process.kill(cluster.coordinator.pid, 'SIGSTOP');
  const { MUSTER_DEMO_EVENTS } = agent.seen('start')[0].env;
  const line = `${JSON.stringify({ type: 'finished', reply: textOf(200) })}\n`;
  writeFileSync(MUSTER_DEMO_EVENTS, line.repeat(count), { flag: 'a' });
  await sleep(500);
  process.kill(cluster.coordinator.pid, 'SIGCONT');
  const began = performance.now();
  while ((await agent.show()).seq < seq + count && performance.now() - began < 30_000) await sleep(2);
  return { ms: performance.now() - began };
}

/** Everything below is `scale` times its usual size. */
async function casesAt(cluster, scale, shop) {
  const { api } = cluster;
  const [agent, talker, repo] = [
    await cluster.demo(),
    await cluster.demo(),
    await changedFiles(cluster, 50 * scale),
  ];
  const { id } = agent;
  const text = textOf(5000 * scale);
  await agent.ask('hello');
  await seedSessions(cluster, id, 200 * scale);
  await seedEvents(cluster, id, 1000 * scale);
  await cluster.sql(
    `INSERT INTO "Audit" (author, action, "sessionId", detail) SELECT 'admin', 'prompt', $1, '{}' FROM generate_series(1, $2::int)`,
    [id, 10_000 * scale],
  );
  const mcp = await serveMcp(cluster, cluster.muster.env);
  const tool = (name, args) => async () => {
    const { error } = await mcp(name, args);
    if (error) throw new Error(error);
  };
  const plan = JSON.stringify({ name: 'checks', steps: Array(10 * scale).fill(CHECK) });
  const drive = (mode) => async () => {
    const started = await api.startDrive({ machine: 'browsing', spec: { url: shop.url, plan, mode } });
    const { verdict, summary } = await api.drive(started.id, { wait: 60 });
    if (verdict !== 'yes') throw new Error(summary);
  };
  const muster = (args, input) => [
    `\`muster ${args.join(' ')}\``.replace(/ -s \S+?`/, '`'),
    () => cluster.muster.json(args, { input }),
  ];
  return {
    'A turn with a 5 KB prompt and reply': () => agent.ask(text),
    'A screen': () => api.screen(id),
    'A diff of 50 new files': () => api.diff(repo),
    'A plan of 10 steps, local': drive('local'),
    'The same, platform': drive('platform'),
    'A backlog of 200 replies': () => backlog(cluster, talker, 200 * scale),
    'MCP `send`': tool('send', { session: id, text }),
    'MCP `wait`': tool('wait', { session: id }),
    'MCP `capture`': tool('capture', { session: id }),
    'MCP `list_sessions`': tool('list_sessions'),
    'MCP `signal`': tool('signal', { session: id, tag: 'ready-for-merge' }),
    ...Object.fromEntries([
      muster(['send', '-', '--wait', '-s', id], text),
      muster(['ls', '--all']),
      muster(['diff', '-s', repo]),
      ...['show', 'capture', 'turns', 'wait'].map((name) => muster([name, '-s', id])),
      ...['audit', 'usage', 'inbox', 'machines', 'drives', 'apps', 'users'].map((name) => muster([name])),
      ['`muster events`', () => cluster.muster(['events', '-s', id])],
    ]),
  };
}

/** Looks for anything that grows faster than its input. */
export default async function bench(cluster) {
  const shop = await startSampleApp({});
  cluster.cleanUps.push(() => shop.stop());
  await cluster.addWorker('browsing', { args: ['--allow-origin', shop.url] });
  await printGrowth(async (scale) => {
    const cases = Object.entries(await casesAt(cluster, scale, shop));
    return measure(3, Object.fromEntries(cases.map(([name, run]) => [name, { run }])));
  });
}
