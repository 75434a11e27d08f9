import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, test } from '@jest/globals';
import { systemPrompt } from '#timeline';
import { BUILT_IN_PROFILES } from '#tools';
import { eventually, isRunning } from '../../support/eventually.js';
import { KEY_LOOKALIKES, textOfSize } from '../../support/prompts.js';
import { useAgentCluster } from '../support/agent-cluster.js';
import { MOCK_QUOTA, MOCK_USAGE } from '../support/mock-model.js';
import { OWN_INSTRUCTIONS, ownSetup } from '../support/own-setup.js';

/** The tools that ask nothing at their first start in a folder. */
const TRUSTING = ['opencode'];

/** The tools that can be given no system prompt in a folder that they have yet to trust. */
const BRIEFED_ONCE_TRUSTED = ['gemini'];

/** The tools that offer the model their question tool in one mode only. */
const QUESTION_MODE = { codex: 'plan' };

/** The tools that record the quota which a response announces, and those that record their first retry. */
const METERED = ['codex'];
const TELLS_RETRY = ['opencode'];

/** The tools that lose characters where a command wraps, so that it cannot be told from the screen. */
const CLIPS_ROWS = ['qwen'];

/** The tools that can write a turn's tokens after it has ended, when the machine is busy. */
const COUNTS_LATE = ['qwen'];

/** What a tool makes in any folder that it runs in. */
const LEAVES_IN_WORKSPACE = { 'command-code': '.commandcode/taste/taste.md\n' };

const BRIEFING = systemPrompt({ needsCommand: false });

function prepend(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text + (existsSync(path) ? readFileSync(path, 'utf8') : ''));
  return path;
}

const optionLike = ({ options }, label) => options.find((option) => label.test(option.label)).id;

/** What every real tool must do. The tests share one agent, as a day's work would. */
export function conformance(tool) {
  const rig = useAgentCluster(tool);
  const { mode: modes, reports } = BUILT_IN_PROFILES.find(({ id }) => id === tool);
  const start = (request = {}) =>
    rig.cluster.session({ tool, mode: modes.asking, args: rig.home.args, ...request });
  const made = (file) => existsSync(join(rig.cluster.workDir, file));
  const answer = (session, choice, label) =>
    rig.cluster.api.answer(session.id, { option: optionLike(choice, label), choice: choice.id });
  const pidOf = async (session) =>
    Number(rig.cluster.handle(await session.show()).tmux('display', '-p', '#{pane_pid}'));

  let agent;
  const settled = async () =>
    expect(await rig.cluster.api.session(agent.id, { wait: 60 })).toMatchObject({ status: 'idle' });
  const totals = async () => (await agent.events()).findLast(({ kind }) => kind === 'usage');
  const driven = async (...types) =>
    (await agent.events())
      .filter(({ kind, event }) => kind === 'driver' && types.includes(event.type))
      .map(({ event }) => event);
  const timesBriefed = () => rig.model.timesTold(BRIEFING);
  const askedAbout = (command) =>
    eventually(async () => {
      const { choice } = await agent.show();
      expect(choice?.permission?.command).toEqual(command);
      return choice;
    });
  const pick = ({ id, permission }, which) =>
    rig.cluster.api.answer(agent.id, { option: permission[which], choice: id });

  /** Runs a turn of one request, which must be counted once by the time that the turn is over. */
  const askCounted = async (prompt) => {
    const before = await totals();
    const turn = await agent.ask(prompt);
    expect(turn).toMatchObject({ state: 'done', reason: null, replySource: 'channel' });
    if (COUNTS_LATE.includes(tool)) await eventually(async () => expect(await totals()).not.toEqual(before));
    const after = await totals();
    expect(after.inputTokens - before.inputTokens).toBe(MOCK_USAGE.inputTokens);
    expect(after.outputTokens - before.outputTokens).toBe(MOCK_USAGE.outputTokens);
    const first = (await agent.events()).find(({ kind, costUsd }) => kind === 'usage' && costUsd);
    if (reports.cost) expect(after.costUsd - before.costUsd).toBeCloseTo(first.costUsd, 9);
    else expect(after.costUsd).toBeUndefined();
    return turn;
  };

  // A test that fails may leave the agent stuck, and the rest should not wait on that.
  beforeEach(async () => {
    const session = agent && (await rig.cluster.api.session(agent.id, { wait: 5 }));
    if (session?.status === 'idle' && session.openTurns === 0 && !session.modeTarget) return;
    if (agent) await rig.cluster.api.end(agent.id, 'stop');
    agent = await start();
    // The resume tests look for these words.
    if (session) await agent.ask('The first prompt, again');
  });

  test('starts idle, and a turn gives the exact reply', async () => {
    await settled();
    const seen = rig.watchModel();
    const prompt =
      'The first prompt [[say:# Hello\\n\\n- **wörld** 日本語\\n\\n1. Yes\\n2. No\\n\\nDo you want to proceed?]]';
    const reply = '# Hello\n\n- **wörld** 日本語\n\n1. Yes\n2. No\n\nDo you want to proceed?';
    expect(await agent.ask(prompt)).toMatchObject({ state: 'done', reply, replySource: 'channel' });
    await settled();
    expect(seen()).toEqual([prompt]);
    expect(timesBriefed()).toBe(1);
    expect(await driven('text', 'action')).toEqual([]);
  });

  test('reports usage as running totals, with its quota and its retries', async () => {
    await askCounted(TELLS_RETRY.includes(tool) ? '[[flaky]]' : 'again');
    const quota = {
      type: 'rate-limit',
      limit: { status: 'allowed', window: 'five_hour', resetsAt: MOCK_QUOTA.resetsAt },
    };
    const retry = { type: 'notice', message: expect.stringContaining('The mock model stumbles.') };
    expect(await driven('rate-limit', 'notice')).toEqual([
      ...(METERED.includes(tool) ? [quota] : []),
      ...(TELLS_RETRY.includes(tool) ? [retry] : []),
    ]);
  });

  test('a 20 KB prompt of many lines, and text that looks like keys, reach the model whole and once', async () => {
    const seen = rig.watchModel();
    const prompts = [textOfSize(20_000), 'two\nlines', ...KEY_LOOKALIKES, textOfSize(20_001)];
    for (const prompt of prompts)
      expect(await agent.ask(prompt)).toMatchObject({ state: 'done', reason: null });
    expect(seen().map((text, at) => text.trim() === prompts[at] || text.slice(0, 80))).toEqual(
      prompts.map(() => true),
    );
  });

  test('a leading ! or /, a final backslash and a final @ stay text', async () => {
    const seen = rig.watchModel();
    const prompts = ['!touch marker', '/exit', '/quit', '/tmp/a/path is here', 'ends in \\', 'look at @'];
    for (const prompt of prompts)
      expect(await agent.ask(prompt)).toMatchObject({ state: 'done', text: prompt });
    expect(seen()).toEqual(prompts.map((prompt) => expect.stringContaining(prompt)));
    expect(made('marker')).toBe(false);
  });

  test('a permission dialog holds the next prompt, and approving it runs the command', async () => {
    await agent.send('[[sh:touch approved]]');
    const { choice } = await agent.reaches('waiting');
    expect(`${choice.title} ${choice.body}`).toContain('touch approved');
    // The key by which the worker checks that a tool is reading must mean nothing to a dialog.
    agent.tmux('send-keys', '-l', '\u2002');
    const next = await agent.send('hello', { wait: 1 });
    expect([next.held, made('approved')]).toEqual(['dialog', false]);

    await rig.cluster.api.answer(agent.id, { option: '1' });
    await agent.ended(next);
    expect((await agent.turns()).slice(-2).map(({ reply }) => reply)).toEqual([
      'The tool call is finished.',
      'Heard 5 characters.',
    ]);
    expect(made('approved')).toBe(true);
  });

  test('each of two calls is asked about with its exact command, and the steps reach the timeline', async () => {
    const words = 'words that wrap '.repeat(CLIPS_ROWS.includes(tool) ? 1 : 9);
    const commands = [`touch one\ntouch  'two ${words}'`, 'touch three'];
    const earlier = (await driven('text', 'action')).length;
    const turn = await agent.send(
      `[[say:Let me see.]]${commands.map((each) => `[[sh:${each.replace('\n', '\\n')}]]`).join('')}`,
    );
    while (commands.length > 0) {
      const choice = await askedAbout(expect.stringMatching(commands.map((each) => `^${each}$`).join('|')));
      expect(choice.body).toContain(choice.permission.command.split('\n')[0]);
      commands.splice(commands.indexOf(choice.permission.command), 1);
      await pick(choice, 'allow');
    }
    expect([(await agent.ended(turn)).state, made('one'), made('three')]).toEqual(['done', true, true]);
    const action = { type: 'action', label: expect.stringMatching(/^(bash|\w+_command)$/i) };
    const steps = (await driven('text', 'action')).slice(earlier);
    expect(steps.toSorted((a, b) => b.type.localeCompare(a.type))).toEqual([
      { type: 'text', text: 'Let me see.' },
      action,
      action,
    ]);
  });

  test('refusing it runs nothing, and the turn ends', async () => {
    const turn = await agent.send('[[sh:touch refused]]');
    await pick(await askedAbout('touch refused'), 'deny');
    expect(['interrupted', 'done']).toContain((await rig.cluster.api.turn(turn.id, { wait: 10 })).state);
    await settled();
    expect(made('refused')).toBe(false);
  });

  test('a question becomes a choice, and takes the option that was named', async () => {
    if (QUESTION_MODE[tool]) await rig.cluster.api.setMode(agent.id, QUESTION_MODE[tool]);
    const turn = await agent.send('[[ask]]');
    const { choice } = await agent.reaches('waiting');
    expect(`${choice.title} ${choice.body}`).toContain('Which colour?');
    expect(choice.permission).toBeUndefined();
    await answer(agent, choice, /^Blue/);
    // Some tools then ask for the answers to be confirmed.
    if ((await rig.cluster.api.turn(turn.id, { wait: 20, until: 'attention' })).state !== 'done') {
      await answer(agent, (await agent.show()).choice, /^Submit/);
    }
    expect((await agent.ended(turn)).state).toBe('done');
    await agent.shows('Blue');
  });

  test('each mode of its cycle can be set and is read back', async () => {
    await settled();
    const targets = modes.cycle.filter((mode) => mode !== 'bypass').toReversed();
    const read = [];
    for (const mode of targets) read.push((await rig.cluster.api.setMode(agent.id, mode)).mode);
    expect(read).toEqual(targets.map((mode) => (mode === modes.unmarked ? 'unknown' : mode)));
    await rig.cluster.api.setMode(
      agent.id,
      modes.cycle.includes(modes.asking) ? modes.asking : modes.unmarked,
    );
  });

  test.each([
    ['while its reply streams', `[[drip]][[say:${'a long reply '.repeat(300)}]]`],
    ['before it has said anything', '[[slow:60000]]'],
  ])('interrupt stops a turn %s, and the next one arrives clean', async (_when, prompt) => {
    const seen = rig.watchModel();
    const turn = await agent.send(prompt, { wait: 30, until: 'delivered' });
    await eventually(() => expect(seen()).toHaveLength(1));
    await rig.cluster.api.interrupt(agent.id);
    expect((await rig.cluster.api.turn(turn.id)).state).toBe('interrupted');
    expect(await agent.ask('[[say:after]]')).toMatchObject({ state: 'done', reply: 'after' });
    expect(seen().at(-1).trim()).toBe('[[say:after]]');
  });

  test('an API error fails the turn with its message, and the next turn works', async () => {
    expect(await agent.ask('[[err]]')).toMatchObject({
      state: 'failed',
      reason: expect.stringContaining('The mock model refuses.'),
    });
    expect((await agent.ask('[[say:better]]')).reply).toBe('better');
    expect((await agent.turns()).filter(({ author }) => author === '(pane)')).toEqual([]);
  });

  test('it quits by its exit keys, and resumes the same conversation', async () => {
    await settled();
    const pid = await pidOf(agent);
    await rig.cluster.api.end(agent.id, 'finish');
    expect([isRunning(pid), JSON.stringify(await agent.events()).includes('graceful_exit_timeout')]).toEqual([
      false,
      false,
    ]);

    await rig.cluster.api.resume(agent.id);
    expect((await askCounted('[[recall]]')).reply).toContain('The first prompt');
    expect(timesBriefed()).toBe(1);
  });

  test('SIGKILL is an exit, takes no prompt, and can be resumed from too', async () => {
    await settled();
    process.kill(-(await pidOf(agent)), 'SIGKILL');
    expect((await agent.reaches('exited')).detail).toBe('killed by SIGKILL');
    await expect(agent.send('touch marker')).rejects.toThrow('has exited');

    await rig.cluster.api.resume(agent.id);
    // copilot's lock names a process that the kill has orphaned, and holds until init has reaped that.
    const { choice } = await rig.cluster.api.session(agent.id, { wait: 60 });
    if (choice?.title === 'Session in use') await answer(agent, choice, /^Resume anyway/);
    expect((await askCounted('[[recall]]')).reply).toContain('The first prompt');
  });

  test('a stop at an open dialog approves nothing', async () => {
    const turn = await agent.send('[[sh:touch unapproved]]');
    await agent.reaches('waiting');
    expect(await rig.cluster.api.end(agent.id, 'stop')).toMatchObject({
      status: 'ended',
      outcome: 'stopped',
    });
    expect([(await agent.ended(turn)).state, made('unapproved')]).toEqual(['interrupted', false]);
  });

  test("the system prompt joins the tool's and the user's own, and changes no file of theirs", async () => {
    const workDir = rig.cluster.folder('work', 'own');
    const git = (...args) => execFileSync('git', ['-C', workDir, ...args], { encoding: 'utf8' });
    git('init', '--quiet');
    const home = rig.addHome({ workDir });
    const { builtIn, model, files = {}, env, args = [] } = ownSetup(tool, home.env.HOME);
    const paths = Object.entries(files).map(([name, text]) => prepend(join(home.env.HOME, name), text));
    const contents = () => paths.map((path) => readFileSync(path, 'utf8'));
    const before = contents();
    const profile = { extends: tool, sessionLink: 'https://example.com/c/{id}' };
    writeFileSync(join(rig.cluster.folder('main', 'tools'), 'linked.json'), JSON.stringify(profile));

    const own = await start({
      tool: 'linked',
      dir: workDir,
      env: { ...home.env, ...env },
      args: [...home.args, ...args, '--model', model],
    });
    expect(await own.ask('[[say:briefed]]')).toMatchObject({ state: 'done', reply: 'briefed' });
    const told = [builtIn, OWN_INSTRUCTIONS, BRIEFING].map((text) => rig.model.timesTold(text));
    expect(told).toEqual([1, 1, 1]);

    const events = await own.events();
    const first = (wanted) => events.find(({ kind }) => kind === wanted);
    expect([first('session').model, first('system-prompt').text]).toEqual([model, BRIEFING]);
    const { sessionId, sessionLink } = first('session-update');
    expect(sessionLink).toBe(`https://example.com/c/${sessionId}`);
    await rig.cluster.api.end(own.id, 'stop');
    // codex appends what it remembers of its own interface to the user's config.
    expect(contents().map((text) => text.replace(/\n\[tui\][^]*/, ''))).toEqual(before);
    expect(git('ls-files', '--others')).toBe(LEAVES_IN_WORKSPACE[tool] ?? '');
  });

  test('a first start goes through its dialogs, and only then gets its prompt', async () => {
    const home = rig.addHome({ trusted: false });
    const fresh = await start({ env: home.env, args: home.args, prompt: '[[say:trusted]]' });
    let dialogs = 0;
    while ((await rig.cluster.api.turn(fresh.turnId, { wait: 60, until: 'attention' })).endedAt === null) {
      // On a busy machine, a screen that is half drawn can read `unknown` for a moment.
      const { choice } = await eventually(async () => {
        const session = await fresh.show();
        expect(session.status).not.toBe('unknown');
        return session;
      });
      if (!choice) continue;
      expect(++dialogs).toBeLessThanOrEqual(3);
      await answer(fresh, choice, /^(Yes|Trust)/);
    }
    expect(await fresh.ended({ id: fresh.turnId })).toMatchObject({ state: 'done', reply: 'trusted' });
    expect(dialogs > 0).toBe(!TRUSTING.includes(tool));
    const claims = (await fresh.events()).filter(({ kind }) => kind === 'system-prompt').length;
    expect([timesBriefed(), claims]).toEqual(BRIEFED_ONCE_TRUSTED.includes(tool) ? [0, 0] : [1, 1]);
    await rig.cluster.api.end(fresh.id, 'stop');
  });
}
