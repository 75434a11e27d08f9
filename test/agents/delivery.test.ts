import { describe, expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { FORTY_LINES, textOfSize } from '../support/prompts.js';
import { useAgentCluster } from './support/agent-cluster.js';

describe.each(['claude', 'codex'])('%s, through the whole product', (tool) => {
  const rig = useAgentCluster(tool);
  const start = (request = {}) => rig.cluster.session({ tool, mode: 'manual', ...request });

  test("run prints exactly the model's reply, and ends the session", async () => {
    const seen = rig.watchModel();
    const prompt = 'Greet me [[say:# Hello\\n\\n- **wörld** 日本語\\n\\n```sh\\nls -l\\n```]]';
    const ran = await rig.cluster.muster(['run', prompt, '--tool', tool, '--name', 'once']);
    expect(ran).toMatchObject({ code: 0, stdout: '# Hello\n\n- **wörld** 日本語\n\n```sh\nls -l\n```\n' });
    expect(seen()).toEqual([prompt]);
    expect(await rig.cluster.api.session('once')).toMatchObject({ status: 'ended', outcome: 'done' });
    const logs = (await rig.cluster.api.events('once')).filter(({ event }) => event.kind === 'log');
    expect(logs).toEqual([]);
  });

  test('ten sends in a row each print their own reply, and the model sees each once', async () => {
    const seen = rig.watchModel();
    const { id } = await rig.cluster.muster.json(['start', '--tool', tool]);
    const prompts = Array.from({ length: 10 }, (_, at) => `Question ${at} [[say:Answer ${at}]]`);
    for (const [at, prompt] of prompts.entries()) {
      expect(await rig.cluster.muster(['send', prompt, '-s', id, '--wait'])).toMatchObject({
        code: 0,
        stdout: `Answer ${at}\n`,
      });
    }
    expect(seen()).toEqual(prompts);
    const turns = await rig.cluster.api.turns(id);
    expect(turns.map(({ replySource }) => replySource)).toEqual(prompts.map(() => 'channel'));
  });

  test('twenty prompts queued at once arrive in order', async () => {
    const seen = rig.watchModel();
    const agent = await start();
    const prompts = Array.from({ length: 20 }, (_, at) => `[[say:${at}]]`);
    for (const prompt of prompts) await agent.send(prompt);
    await rig.cluster.api.session(agent.id, { wait: 80 });
    expect((await agent.turns()).map(({ reply }) => reply)).toEqual(prompts.map((_, at) => `${at}`));
    expect(seen()).toEqual(prompts);
  });

  test('long prompts reach the model in full', async () => {
    const seen = rig.watchModel();
    const agent = await start();
    const prompts = [FORTY_LINES, 'x'.repeat(1204), ...[1204, 17_000, 200_000].map(textOfSize)];
    for (const prompt of prompts)
      expect(await agent.ask(prompt)).toMatchObject({ state: 'done', reason: null });
    expect(seen().map((text, at) => text === prompts[at] || text.slice(0, 80))).toEqual(
      prompts.map(() => true),
    );
  });

  test('three sessions that start together with prompts each get their own', async () => {
    const agents = await Promise.all(['a', 'b', 'c'].map((name) => start({ prompt: `[[say:${name}]]` })));
    const turns = await Promise.all(agents.map((agent) => agent.ended({ id: agent.turnId })));
    expect(turns.map(({ reply }) => reply)).toEqual(['a', 'b', 'c']);
  });

  test("copy mode does not lose a prompt, and a person's draft holds one", async () => {
    const seen = rig.watchModel();
    const agent = await start();
    agent.tmux('copy-mode');
    expect((await agent.ask('one\ntwo')).state).toBe('done');

    await agent.reaches('idle');
    agent.tmux('send-keys', '-l', 'half a sentence');
    await agent.shows('half a sentence');
    const turn = await agent.send('[[say:ours]]', { wait: 1 });
    expect(turn).toMatchObject({ state: 'queued', held: 'draft' });

    agent.tmux('send-keys', 'Enter');
    expect((await agent.ended(turn)).reply).toBe('ours');
    expect(seen()).toEqual(['one\ntwo', 'half a sentence', '[[say:ours]]']);
    expect((await agent.turns()).at(-1)).toMatchObject({ author: '(pane)', reply: 'Heard 15 characters.' });
  });

  test('a prompt sent during a long turn waits, and does not cut it short', async () => {
    const agent = await start();
    const reply = 'a slow reply that takes a few seconds to stream '.repeat(4).trim();
    await agent.send(`[[slow:2000]][[drip]][[say:${reply}]]`, { wait: 30, until: 'delivered' });
    await agent.ask('[[say:second]]');
    expect((await agent.turns()).map((turn) => turn.reply)).toEqual([reply, 'second']);
  });

  test('a worker that is killed mid-turn takes the agent back, and the turn completes', async () => {
    const seen = rig.watchModel();
    const agent = await start();
    const turn = await agent.send('[[slow:500]][[say:made it]]', { wait: 30, until: 'delivered' });
    await rig.worker.kill();
    await eventually(() => expect(agent.tmux('capture-pane', '-p')).toMatch(/[●⏺•] made it/));
    await rig.worker.start();
    expect(await agent.ended(turn)).toMatchObject({
      state: 'done',
      reply: 'made it',
      replySource: 'channel',
    });
    expect(seen()).toHaveLength(1);
  });
});
