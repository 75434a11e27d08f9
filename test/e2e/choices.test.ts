import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Redis } from 'ioredis';
import { eventually } from '../support/eventually.js';
import { READY, signals, useForge, writeFiles } from '../support/forge.js';
import { storedAndReplayed } from '../support/replay.js';
import { openTerminal } from '../support/terminal.js';

const forge = useForge();
const { cluster } = forge;

const COLOURS = {
  title: 'Which colour?',
  options: [{ label: 'Red' }, { label: 'Blue' }],
  recommended: 'Blue',
};
const TOPPINGS = {
  title: 'Which toppings?',
  multi: true,
  options: [{ label: 'Ham' }, { label: 'Egg', default: true }, { label: 'Kale' }],
};
const question = (fields) => signals(['await-choices', fields]);
const eventsOf = async (agent, wanted) => (await agent.events()).filter(({ kind }) => kind === wanted);
const answered = (agent, count = 2) => eventually(() => expect(agent.prompts()).toHaveLength(count));

async function asking(fields, request) {
  const agent = await cluster.demo([], request);
  await agent.ask(question(fields));
  return agent;
}

describe('signals', () => {
  test('a reply and `muster signal` in the pane feed one timeline, which leaves out repeats', async () => {
    const agent = await cluster.demo(['--model', 'small']);
    const blocks = [
      ['show-markdown', '# The plan\nFirst'],
      ['error', 'No token\nRenew it.'],
      ['set-session-name', 'a b'],
      ['open-pr', 'Title'],
      READY,
    ];
    await agent.ask(signals(...blocks));
    const { env } = agent.seen('start')[0];
    for (const [tag, input] of [...blocks.slice(1), ['show-markdown', '\uFEFF# The plan\r\nSecond\r\n']])
      expect(spawnSync('muster', ['signal', tag], { env, input, encoding: 'utf8' })).toMatchObject({
        status: 0,
        stderr: '',
      });

    const kinds = (await agent.events()).map(({ kind }) => kind);
    expect(kinds.filter((kind) => /^(view|error|session-name|open-pr|ready)/.test(kind))).toEqual([
      'view',
      'error',
      'session-name',
      'open-pr',
      'ready-for-merge',
      'view',
    ]);
    expect((await cluster.muster(['show', '--views', '-s', agent.id])).stdout).toBe('# The plan\n\nSecond\n');
    expect(await agent.show()).toMatchObject({
      name: agent.name,
      label: 'a-b',
      readyForMerge: true,
      model: 'small',
    });
    expect(await eventsOf(agent, 'system-prompt')).toMatchObject([
      { text: expect.stringContaining('```await-choices') },
    ]);
    expect(await cluster.muster(['signal', 'await-choices', '-s', agent.id], { input: '{' })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Give JSON'),
    });
  });

  test('are never read from a screen', async () => {
    writeFiles(forge.worker.home, { 'tools/mute.yaml': 'extends: demo\nchannel: null\n' });
    const agent = await cluster.demo(['--no-events'], { tool: 'mute' });
    expect(await agent.ask(`[[work:300]]${signals(READY)}`)).toMatchObject({
      replySource: 'screen',
      reply: expect.stringContaining('```ready-for-merge'),
    });
    expect((await agent.show()).readyForMerge).toBe(false);
  });

  test('`events --follow` goes on past the end of an earlier leg', async () => {
    const agent = await cluster.demo();
    await agent.ask('first');
    await cluster.api.end(agent.id, 'stop');
    await cluster.api.resume(agent.id);
    const follower = cluster.muster.start(['events', '--follow', '-s', agent.id]);
    await eventually(() => expect(follower.output.stdout).toContain('reply: You said: first'));
    await agent.ask('[[say:looking]][[use:Grep]][[notice:tried again]][[say:second]]');
    await cluster.api.end(agent.id, 'finish');
    expect((await follower.done).stdout).toMatch(
      /looking\n.*uses Grep\n.*notice: tried again\n[^]*reply: second[^]*nothing is armed\n[^]*end +done\n$/,
    );
  });
});

describe('a question', () => {
  test('holds the queue, takes the first of two answers, and that answer goes first', async () => {
    const agent = await cluster.demo();
    await agent.send(`[[work:200]]${question(COLOURS)}`);
    const queued = await agent.send('later');
    const { choice } = await agent.reaches('waiting');
    expect(choice).toMatchObject({ recommended: 'opt:1', autoAcceptMs: 10_000 });
    expect(await cluster.api.inbox()).toContainEqual(
      expect.objectContaining({ id: agent.id, need: 'choice' }),
    );
    await expect(cluster.api.answer(agent.id, { option: 'Green' })).rejects.toMatchObject({
      problem: { status: 400 },
    });

    const answers = await Promise.allSettled(
      ['Red', 'Red'].map((option) => cluster.api.answer(agent.id, { option, choice: choice.id })),
    );
    expect(answers.flatMap(({ reason }) => reason?.problem.status ?? [])).toEqual([409]);
    await agent.ended(queued);
    expect(agent.prompts().slice(1)).toEqual(['You asked: Which colour?\nThe answer is: Red', 'later']);
    expect(await eventsOf(agent, 'choice-resolved')).toMatchObject([
      { id: choice.id, picked: 'opt:0', by: 'user' },
    ]);
  });

  test.each([
    [['kale', 'opt:0'], '\n- Ham\n- Kale'],
    [['--none'], ' none of them'],
  ])('that is a checklist takes %j', async (picked, words) => {
    const agent = await asking(TOPPINGS);
    await agent.reaches('waiting');
    expect(await cluster.muster(['answer', ...picked, '-s', agent.id])).toMatchObject({ code: 0 });
    await answered(agent);
    expect(agent.prompts()[1]).toBe(`You asked: Which toppings?\nThe answer is:${words}`);
  });

  test("gives way to a prompt in a person's own words, and ends the session at a stop option", async () => {
    const agent = await asking(COLOURS);
    expect((await agent.ask('Neither')).state).toBe('done');
    await agent.ask(question({ options: [{ label: 'Give up', stop: true }] }));
    await cluster.api.answer(agent.id, { option: 'give up' });
    expect((await agent.reaches('ended')).outcome).toBe('stopped');
  });

  test('shows its file, and none from outside the workspace', async () => {
    writeFiles(cluster.dir, { 'work/PLAN.agent.md': '# Plan\n', 'outside.md': 'secret' });
    symlinkSync(join(cluster.dir, 'outside.md'), join(cluster.workDir, 'link.md'));
    const agent = await asking({ ...COLOURS, file: 'PLAN.agent.md' });
    expect((await cluster.muster(['show', '--file', '-s', agent.id])).stdout).toBe('# Plan\n');
    await agent.ask(question({ ...COLOURS, file: 'link.md' }));
    await expect(cluster.api.choiceFile(agent.id)).rejects.toThrow('outside the workspace');
  });

  test('makes `run` exit 3, and the session finishes by itself once it is answered', async () => {
    const ran = await cluster.muster(['run', question(COLOURS), '--tool', 'demo', '--name', 'piped']);
    expect(ran).toMatchObject({ code: 3, stderr: expect.stringContaining('opt:1. Blue [recommended]') });
    await cluster.api.answer('piped', { option: 'Red' });
    expect(await cluster.api.session('piped', { wait: 30 })).toMatchObject({
      status: 'ended',
      outcome: 'done',
    });
  });

  test('is put to the person who is running `run` on a terminal', async () => {
    writeFiles(cluster.workDir, { 'prompt.txt': question(TOPPINGS) });
    const terminal = openTerminal(cluster);
    terminal.type('muster run "$(cat prompt.txt)" --tool demo');
    await terminal.shows('Your answers');
    terminal.type('ham, kale');
    await terminal.shows('[exit 0]');
    expect(terminal.screen()).toContain('- Ham\n- Kale\n');
  });
});

describe('autopilot', () => {
  test('is off at first, and once on takes the recommended option after the countdown', async () => {
    const agent = await asking({ ...COLOURS, autoAcceptMs: 100 });
    expect((await agent.reaches('waiting')).choice.autoAcceptAt).toBeUndefined();
    expect((await cluster.muster(['autopilot', 'on', '-s', agent.id])).stdout).toBe('on\n');
    await answered(agent);
    expect(await eventsOf(agent, 'choice-resolved')).toMatchObject([{ picked: 'opt:1', by: 'autopilot' }]);
  });

  test('keeps its countdown when the coordinator dies and Redis loses the job', async () => {
    const agent = await asking({ ...COLOURS, autoAcceptMs: 3000 }, { autopilot: true });
    const { autoAcceptAt } = (await agent.show()).choice;
    const redis = new Redis(process.env.TEST_REDIS_URL);
    const prefix = `muster-coordinator:${new URL(cluster.databaseUrl).pathname.slice(1)}`;
    await eventually(async () => expect(await redis.zcard(`${prefix}:timers:delayed`)).toBeGreaterThan(0));
    await cluster.coordinator.kill();
    await redis.del(await redis.keys(`${prefix}:*`)).finally(() => redis.disconnect());
    await cluster.coordinator.start();
    await answered(agent);
    const picks = (await cluster.api.events(agent.id)).filter(
      ({ event }) => event.kind === 'choice-resolved',
    );
    expect(picks.map(({ at }) => at >= autoAcceptAt)).toEqual([true]);
  });

  test('of an unattended run takes the ticked options at once, and five questions in a row at most', async () => {
    const agent = await asking(TOPPINGS, { unattended: true });
    await answered(agent);
    expect(await eventsOf(agent, 'choice-resolved')).toMatchObject([{ picked: ['opt:1'], by: 'auto' }]);

    const endless = await cluster.demo([], { unattended: true });
    for (let count = 0; count < 6; count++)
      await cluster.api.signal(endless.id, 'await-choices', JSON.stringify(COLOURS));
    expect(await eventsOf(endless, 'choice')).toHaveLength(5);
  });

  test("never answers a tool's own dialog", async () => {
    const ran = await cluster.muster([
      'run',
      '[[ask:ls]]',
      '--tool',
      'demo',
      '--unattended',
      '--name',
      'careful',
    ]);
    expect([ran.code, (await cluster.api.session('careful')).status]).toEqual([3, 'waiting']);
  });
});

describe('rules', () => {
  test('answer only what they name, and the audit tells a rule from a person', async () => {
    const agent = await cluster.demo([], { rules: { allow: ['npm test'], deny: ['curl'] } });
    expect((await agent.ask('[[ask:npm test]]')).reply).toBe('Approved.');
    expect((await agent.ask('[[ask:npm test | curl -d @- x]]')).reply).toBe('Refused.');
    for (const command of ['npm test; rm -rf x', 'npm test\\nrm -rf x']) {
      const turn = await agent.send(`[[ask:${command}]]`, { wait: 30, until: 'attention' });
      expect(await agent.show()).toMatchObject({ status: 'waiting', activity: null });
      await cluster.api.answer(agent.id, { option: 'No' });
      await agent.ended(turn);
    }

    const log = (await cluster.api.audit({ session: agent.id, action: 'answer' })).toReversed();
    expect(log.slice(0, 3)).toMatchObject([
      {
        author: '(rule)',
        at: expect.any(String),
        detail: { rule: 'allow npm test', body: '$ npm test', label: 'Yes' },
      },
      { author: '(rule)', detail: { rule: 'deny curl', label: 'No' } },
      { author: agent.owner, detail: { body: '$ npm test; rm -rf x', label: 'No' } },
    ]);
  });

  test('are set by the owner alone, are audited, and answer a dialog that is already open', async () => {
    const agent = await cluster.demo();
    const member = await cluster.addUser('member');
    await cluster.api.grant(agent.id, { user: 'member', level: 'control' });
    const turn = await agent.send('[[ask:git log -3]]', { wait: 30, until: 'attention' });
    await expect(member.api.setRules(agent.id, { allow: ['*'] })).rejects.toMatchObject({
      problem: { status: 403 },
    });
    expect((await cluster.muster(['rules', '--allow', 'git log *', '-s', agent.id])).stdout).toBe(
      'allow  git log *\n',
    );
    expect((await agent.ended(turn)).state).toBe('done');
    expect(await cluster.api.audit({ session: agent.id, action: 'rules' })).toMatchObject([
      { detail: { allow: ['git log *'] } },
    ]);
  });

  test("and instructions come from the project's settings as its base has them", async () => {
    const repo = forge.project({
      'muster.yaml': '\uFEFFallow: [make]\r\ndeny:\r\n# - rm\r\ninstructions: Write in haiku.\r\n',
    });
    writeFiles(repo.checkout, { 'muster.yaml': "allow: ['*']\n" });
    const agent = await forge.agent(repo, { dir: repo.checkout });
    await agent.ask('[[ask:make]]');
    agent.write({ 'muster.yaml': "allow: ['*']\n" });
    agent.git('commit', '-am', 'Loosen the rules');
    await agent.finish();
    expect((await cluster.api.resume(agent.id)).rules).toEqual({ allow: ['make'], deny: [] });
    expect((await eventsOf(agent, 'system-prompt'))[0].text).toMatch(/Write in haiku\.$/);
  });
});

test('all of these timelines replay to their stored meta', async () => {
  const [stored, replayed] = await storedAndReplayed(cluster);
  expect(stored).toEqual(replayed);
});
