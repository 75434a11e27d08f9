import { describe, expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

const codeOf = (request) =>
  request.then(
    () => 'ok',
    (error) => error.problem.code,
  );
const inboxOf = async (agent) => (await cluster.muster.json(['inbox'])).find(({ id }) => id === agent.id);

describe('status', () => {
  test.concurrent('a silent agent is working for as long as its turn lasts', async () => {
    const agent = await cluster.demo();
    expect(await agent.send('[[work:30000]][[say:back]]', { wait: 29 })).toMatchObject({
      state: 'delivered',
    });
    expect(await cluster.api.session(agent.id, { wait: 30 })).toMatchObject({ status: 'idle' });
    const statuses = (await agent.events()).flatMap((event) => (event.kind === 'status' ? event.status : []));
    expect(statuses.slice(statuses.indexOf('idle'))).toEqual(['idle', 'working', 'idle']);
  });

  test.concurrent('background work is a field of an idle session, and bars a mode change', async () => {
    const agent = await cluster.demo(['--background', '1 shell']);
    expect(await agent.show()).toMatchObject({ status: 'idle', background: '1 shell' });
    await expect(cluster.api.setMode(agent.id, 'plan')).rejects.toThrow('in the background');
  });

  test.concurrent('a reply that ends like a dialog is idle, with no choice', async () => {
    const agent = await cluster.demo();
    await agent.ask(
      `[[say:${'─'.repeat(60)}\\nDo you want to proceed?\\n❯ 1. Yes\\n  2. No\\n\\nenter to confirm · esc to cancel]]`,
    );
    expect(await cluster.api.session(agent.id, { wait: 10 })).toMatchObject({ status: 'idle', choice: null });
  });

  test.concurrent(
    'an unknown picker comes with its screen, raises a metric, and takes only the keys of a person',
    async () => {
      const agent = await cluster.demo();
      const turn = await agent.send('[[picker]]');
      await agent.reaches('unknown');
      expect(await inboxOf(agent)).toMatchObject({
        need: 'unknown',
        screen: expect.stringContaining('Pick a colour scheme'),
      });
      const metrics = await fetch(`${cluster.url}/metrics`, {
        headers: { authorization: `Bearer ${cluster.token}` },
      });
      expect(await metrics.text()).toMatch(/^muster_unknown_screens_total\{tool="demo"\} [1-9]/m);

      await cluster.muster.json(['keys', 'Down', 'Escape', '-s', agent.id]);
      expect((await agent.ended(turn)).state).toBe('done');
      expect(agent.seen('dialog-key').map(({ key }) => key)).toEqual(['Down', 'Escape']);
      expect(await agent.events()).toContainEqual({
        kind: 'keys',
        keys: ['Down', 'Escape'],
        author: turn.author,
      });
    },
  );

  test.concurrent("a failed turn is in its owner's inbox until another is delivered", async () => {
    const agent = await cluster.demo();
    expect(await agent.ask('[[fail:Your login has expired]]')).toMatchObject({
      state: 'failed',
      reason: 'Your login has expired',
    });
    expect(await inboxOf(agent)).toMatchObject({
      need: 'failed',
      reason: expect.stringContaining('login has expired'),
    });
    await agent.ask('hello');
    expect(await inboxOf(agent)).toBeUndefined();
  });
});

describe('dialogs', () => {
  test.concurrent(
    'once dialog A has given way to B, answers and keys for A are stale, and B is untouched',
    async () => {
      const agent = await cluster.demo();
      await agent.send('[[ask:A]][[ask:B]]');
      const { choice } = await agent.reaches('waiting');
      agent.tmux('send-keys', '2');
      const late = [
        cluster.api.answer(agent.id, { option: 'Yes', choice: choice.id }),
        cluster.api.answer(agent.id, { option: '1', choice: choice.id }),
        cluster.api.keys(agent.id, { keys: ['Enter'], choice: choice.id }),
      ];
      expect(await Promise.all(late.map(codeOf))).toEqual(late.map(() => 'E_CHOICE_STALE'));
      expect(await inboxOf(agent)).toMatchObject({ need: 'choice', choice: { body: '$ B' } });
      expect(agent.seen('dialog-key')).toHaveLength(1);
    },
  );

  test.concurrent(
    'of two answers at once the first wins, even when the next dialog is its twin',
    async () => {
      const agent = await cluster.demo();
      await agent.send('[[ask]][[ask]]');
      const { choice } = await agent.reaches('waiting');
      await Promise.allSettled(
        [1, 2].map(() => cluster.api.answer(agent.id, { option: 'Yes', choice: choice.id })),
      );
      expect(agent.seen('answer')).toHaveLength(1);
      expect((await agent.show()).choice.id).not.toBe(choice.id);
    },
  );

  test.concurrent('several keys stop at a dialog that the sender has not seen', async () => {
    const agent = await cluster.demo();
    await agent.send('[[ask:A]][[ask:B]]');
    await agent.reaches('waiting');
    await expect(cluster.api.keys(agent.id, { keys: ['1', '1'] })).rejects.toThrow('only 1 was pressed');
    expect(agent.seen('answer')).toHaveLength(1);
  });

  test.concurrent(
    'an option is picked by its label where "No, exit" comes first, and the timeline says by whom',
    async () => {
      const agent = await cluster.demo(['--trust-dialog']);
      await cluster.muster.json(['answer', 'Yes, I trust this folder', '-s', agent.id]);
      expect(await agent.ask('hello')).toMatchObject({ state: 'done' });
      const { name: author } = await cluster.api.me();
      expect(await agent.events()).toContainEqual(
        expect.objectContaining({ kind: 'choice-resolved', picked: '2', by: 'user', author }),
      );
    },
  );

  test.concurrent(
    'a dialog that drops Enter just after a move takes its answer at the first try',
    async () => {
      const agent = await cluster.demo(['--trust-dialog', '--move-settle-ms', '100']);
      await cluster.api.answer(agent.id, { option: '2' });
      expect(agent.seen('dialog-key').map(({ key }) => key)).toEqual(['Down', 'Enter']);
    },
  );

  test.concurrent(
    'an answer that a dialog drops is reported as not taken, and the choice stays open',
    async () => {
      const agent = await cluster.demo(['--trust-dialog', '--move-settle-ms', '600000']);
      await expect(cluster.api.answer(agent.id, { option: '2' })).rejects.toThrow(
        'the dialog did not change',
      );
      expect((await agent.events()).map(({ kind }) => kind)).not.toContain('choice-resolved');
      expect(await agent.reaches('waiting')).toMatchObject({ choice: { title: 'Trust this folder?' } });
    },
  );
});

describe('usage limits', () => {
  test.concurrent(
    'a banner gives the reset time in its own zone, and holds turns until a person resumes',
    async () => {
      const agent = await cluster.demo();
      await agent.ask('[[limit:3pm (Asia/Kolkata)]]');
      const { resetsAt } = await agent.reaches('limited');
      expect(resetsAt).toMatch(/T09:30:00/);
      const turn = await agent.send('hello', { wait: 0.5 });
      expect([turn.held, (await inboxOf(agent)).need]).toEqual(['limited', 'limited']);

      await cluster.muster.json(['resume', '-s', agent.id]);
      expect((await agent.ended(turn)).state).toBe('done');
    },
  );

  test.concurrent('when it ends, only a session that opted in is told to continue', async () => {
    const agents = await Promise.all(
      [false, true].map((resumeAfterLimit) => cluster.demo([], { resumeAfterLimit })),
    );
    for (const agent of agents) await agent.ask('[[limit:in 3 seconds]]');
    await Promise.all(agents.map((agent) => agent.reaches('limited')));
    await eventually(async () =>
      expect((await agents[1].turns())[1]).toMatchObject({ author: '(muster)', state: 'done' }),
    );
    await agents[0].reaches('idle');
    expect(agents[0].prompts()).toHaveLength(1);
  });

  test.concurrent('a wait-or-upgrade menu is no choice, and is closed without picking anything', async () => {
    const agent = await cluster.demo([], { resumeAfterLimit: true });
    await agent.ask('[[limit-menu:in 3 seconds]]');
    expect(await agent.reaches('limited')).toMatchObject({ choice: null });
    await eventually(() => expect(agent.prompts()).toHaveLength(2));
    expect(agent.seen('dialog-key').map(({ key }) => key)).toEqual(['Escape']);
  });
});

describe('modes', () => {
  test.concurrent('a change passes through bypass with turns held, and ends at its target', async () => {
    const agent = await cluster.demo(['--stall-ms', '300']);
    const changing = cluster.muster(['mode', 'plan', '-s', agent.id]);
    await eventually(async () => expect((await agent.show()).modeTarget).toBe('plan'));
    const turn = await agent.send('hello');
    expect([turn.held, await changing]).toEqual(['mode', { code: 0, stdout: 'plan\n', stderr: '' }]);
    await agent.ended(turn);
    expect(agent.seen('mode').map(({ mode }) => mode)).toEqual(['accept-edits', 'bypass', 'plan']);
    expect(agent.seen('prompt')).toMatchObject([{ mode: 'plan' }]);
  });

  test.concurrent('a mode key that lands late lets no turn run on the way', async () => {
    const agent = await cluster.demo(['--stall-ms', '3500'], { mode: 'accept-edits' });
    await cluster.muster(['mode', 'plan', '-s', agent.id]);
    await agent.send('hello', { wait: 30 });
    expect(agent.seen('prompt')).toMatchObject([{ mode: 'plan' }]);
  });

  test.concurrent(
    'bypass is reached neither by name nor by key, and a busy agent keeps its mode',
    async () => {
      const agent = await cluster.demo([], { mode: 'accept-edits' });
      const attempts = [
        await codeOf(cluster.api.setMode(agent.id, 'bypass')),
        await codeOf(cluster.api.keys(agent.id, { keys: ['BTab'] })),
      ];
      attempts.push(await codeOf(cluster.api.setMode(agent.id, 'auto')));
      await agent.send('[[ask]]', { wait: 10, until: 'delivered' });
      attempts.push(await codeOf(cluster.api.setMode(agent.id, 'plan')));
      expect(attempts).toEqual(['E_FORBIDDEN', 'E_FORBIDDEN', 'E_MODE_UNSUPPORTED', 'E_NOT_NOW']);
      expect([agent.seen('mode'), agent.seen('dialog-key')]).toEqual([[], []]);
    },
  );

  test.concurrent.each([
    ["the tool's own arguments", () => cluster.demo(['--mode', 'bypass'], { mode: 'plan' })],
    [
      'keys at the machine',
      async () => {
        const agent = await cluster.demo([], { mode: 'accept-edits' });
        agent.tmux('send-keys', 'BTab');
        await eventually(() => expect(agent.seen('mode')).not.toEqual([]));
        return agent;
      },
    ],
  ])('no turn runs in a bypass that was reached by %s', async (_name, start) => {
    const agent = await start();
    await agent.ask('hello');
    expect(agent.seen('prompt')).toMatchObject([{ mode: expect.stringMatching(/^(plan|accept-edits)$/) }]);
  });

  test.concurrent('each mode key is judged by where the one before it led', async () => {
    const agent = await cluster.demo(['--stall-ms', '700']);
    expect(await codeOf(cluster.api.keys(agent.id, { keys: ['BTab', 'BTab'] }))).toBe('E_FORBIDDEN');
    expect(agent.seen('mode')).toMatchObject([{ mode: 'accept-edits' }]);
  });

  test.concurrent("a person's own change is read from the screen", async () => {
    const agent = await cluster.demo();
    agent.tmux('send-keys', 'BTab');
    await eventually(async () =>
      expect((await cluster.muster(['mode', '-s', agent.id])).stdout).toBe('accept-edits\n'),
    );
  });
});

describe('interrupt and commands', () => {
  test.concurrent('it stops the running turn, and the prompt that comes back holds up nothing', async () => {
    const agent = await cluster.demo(['--return-prompt']);
    await agent.send('[[work:60000]]', { wait: 10, until: 'delivered' });
    const next = await agent.send('[[work:500]][[say:next]]');
    await cluster.muster.json(['interrupt', '-s', agent.id]);
    await agent.ended(next);
    expect(await agent.turns()).toMatchObject([
      { state: 'interrupted', reason: `interrupted by ${next.author}` },
      { reply: 'next' },
    ]);
    expect(agent.prompts()[1]).toBe('[[work:500]][[say:next]]');
  });

  test.concurrent("it sends no key to an idle agent, or to a tool's own start-up dialog", async () => {
    const agent = await cluster.demo(['--trust-dialog']);
    expect((await cluster.api.interrupt(agent.id)).status).toBe('waiting');
    expect(agent.seen('dialog-key')).toEqual([]);
  });

  test.concurrent('send --command runs a slash command, and needs control', async () => {
    const agent = await cluster.demo();
    const { api } = await cluster.addUser('prompter');
    await cluster.api.grant(agent.id, { user: 'prompter', level: 'prompt' });
    expect(await codeOf(api.send(agent.id, '/exit', { command: true }))).toBe('E_FORBIDDEN');

    for (const command of ['/compact', '/exit']) {
      expect(
        await cluster.muster.json(['send', command, '--command', '--wait', '-s', agent.id]),
      ).toMatchObject({ state: 'done', command: true });
    }
    expect(agent.seen('command').map(({ text }) => text.trim())).toEqual(['/compact', '/exit']);
    expect((await agent.reaches('exited')).detail).toBe('exit code 0');
  });
});
