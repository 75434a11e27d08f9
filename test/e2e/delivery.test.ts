import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { FORTY_LINES, KEY_LOOKALIKES, textOfSize } from '../support/prompts.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

describe('a prompt arrives whole, as text', () => {
  test.concurrent('40 lines that collapse into a placeholder are submitted once', async () => {
    const agent = await cluster.demo();
    expect(await agent.ask(FORTY_LINES)).toMatchObject({ state: 'done', reply: `You said: ${FORTY_LINES}` });
    expect(agent.prompts()).toEqual([FORTY_LINES]);
  });

  test.concurrent('prompts from 1,204 bytes to the limit reach the agent in full', async () => {
    const agent = await cluster.demo();
    const texts = [1204, 17_000, 200_000, 1024 * 1024].map(textOfSize);
    for (const text of texts) expect((await agent.ask(text)).reply === `You said: ${text}`).toBe(true);
    expect(agent.prompts().map((seen, at) => seen === texts[at])).toEqual([true, true, true, true]);
  });

  test.concurrent('text that looks like keys, options or tmux syntax stays text', async () => {
    const agent = await cluster.demo();
    const texts = [...KEY_LOOKALIKES, '- a list\n- of things', 'naïve 日本語 👩‍💻\tשלום', '%end 1 2 1'];
    for (const text of texts) {
      const sent = await cluster.muster(['send', '-s', agent.id, '--wait', '--', text]);
      expect(sent).toMatchObject({ code: 0, stdout: `You said: ${text}\n` });
    }
    expect(agent.prompts()).toEqual(texts);
  });

  test.concurrent('a leading ! or / starts no command', async () => {
    const agent = await cluster.demo();
    for (const text of ['!touch marker', '/exit'])
      expect((await agent.ask(text)).reply).toBe(`You said: ${text}`);
    expect(agent.seen('command')).toEqual([]);
  });

  test.concurrent('a file saved with a BOM, CRLF and stray blank lines gives the same prompt', async () => {
    const agent = await cluster.demo();
    for (const input of ['  one\n\ntwo', '\uFEFF\r\n  one\r\n\r\ntwo\r\n\r\n']) {
      await cluster.muster.json(['send', '-', '-s', agent.id, '--wait'], { input });
    }
    expect(agent.prompts()).toEqual(['  one\n\ntwo', '  one\n\ntwo']);
  });
});

describe('a slow or deaf agent gets a prompt once', () => {
  test.concurrent('Enter is repeated while the agent ignores it after a paste', async () => {
    const agent = await cluster.demo(['--ignore-enter-ms', '600']);
    expect(await agent.ask('hello')).toMatchObject({ state: 'done', reply: 'You said: hello' });
    expect(agent.prompts()).toEqual(['hello']);
    expect(agent.seen('paste')).toHaveLength(1);
  });

  test.concurrent('three agents that discard their first 3 s of input each get their prompt', async () => {
    const prompts = ['first', 'second', textOfSize(200_000)];
    const agents = await Promise.all(
      prompts.map((prompt) => cluster.demo(['--discard-input-ms', '3000'], { prompt })),
    );
    for (const agent of agents) expect((await agent.ended({ id: agent.turnId })).state).toBe('done');
    expect(agents.map((agent) => agent.prompts())).toEqual(prompts.map((prompt) => [prompt]));
  });

  test.concurrent('5 s of silence after Enter and a repeated request give one delivery', async () => {
    const agent = await cluster.demo(['--stall-ms', '5000']);
    const turns = await Promise.all([1, 2, 3].map(() => agent.send('hello', { key: 'same', wait: 60 })));
    turns.push(await agent.send('hello', { key: 'same' }));
    expect(new Set(turns.map(({ id, state }) => `${id} ${state}`))).toEqual(new Set([`${turns[0].id} done`]));

    expect((await agent.ask('again')).state).toBe('done');
    expect(agent.prompts()).toEqual(['hello', 'again']);
  });

  test.concurrent(
    'a repeated start gives one session, and its key with another prompt is refused',
    async () => {
      const start = (prompt) =>
        cluster.api.start({ tool: 'demo', dir: cluster.workDir, prompt }, 'one start');
      const [first, second] = await Promise.all([start('hello'), start('hello')]);
      expect([second.id, second.turnId]).toEqual([first.id, first.turnId]);
      await expect(start('something else')).rejects.toMatchObject({ problem: { code: 'E_KEY_REUSED' } });
    },
  );

  test.concurrent('no second Enter waits in a frozen agent for its next dialog', async () => {
    const agent = await cluster.demo(['--stall-ms', '3000']);
    const turn = await agent.send('[[ask]]', { wait: 30, until: 'delivered' });
    await agent.reaches('waiting');
    expect(turn.state).toBe('delivered');
    expect(agent.seen('answer')).toEqual([]);
  });

  test.concurrent("each wait gets its own turn's reply when turns start late or take no time", async () => {
    const agent = await cluster.demo(['--late-ms', '4000']);
    const turns = [await agent.send('[[say:A]]'), await agent.send('[[work:50]][[say:B]]')];
    const ended = await Promise.all(turns.map((turn) => agent.ended(turn)));
    expect(ended.map(({ reply }) => reply)).toEqual(['A', 'B']);
  });

  test.concurrent(
    'a repeated prompt that starts late does not take the reply that is still on the screen',
    async () => {
      const agent = await cluster.demo(['--late-ms', '3000']);
      await agent.ask('go on');
      const turn = await agent.send('go on');
      await eventually(() => expect(agent.prompts()).toHaveLength(2));
      // Some other word on the screen changes meanwhile.
      agent.tmux('send-keys', 'BTab');
      expect(await agent.ended(turn)).toMatchObject({ state: 'done', replySource: 'channel' });
    },
  );

  test.concurrent(
    'a prompt that never leaves the composer is unconfirmed, and is not typed again',
    async () => {
      const agent = await cluster.demo(['--ignore-enter-ms', '600000']);
      const turn = await agent.ask('stuck');
      expect(turn).toMatchObject({
        state: 'unconfirmed',
        reason: 'the prompt stayed in the composer after Enter',
      });
      expect(agent.seen('paste')).toHaveLength(1);

      // What it left there is no draft, and does not end up in the next prompt.
      await agent.send('next');
      await agent.shows('❯ next');
      expect(agent.prompts()).toEqual([]);
    },
  );

  test.concurrent('with no event channel the reply comes from the screen, and says so', async () => {
    const agent = await cluster.demo(['--no-events']);
    for (const text of ['one', 'one', '[[work:300]][[say:two]]']) await agent.ask(text);
    expect((await agent.turns()).map(({ reply, replySource }) => [reply, replySource])).toEqual([
      ['You said: one', 'screen'],
      ['You said: one', 'screen'],
      ['two', 'screen'],
    ]);
  });
});

describe('keys go only where they were meant', () => {
  test.concurrent('a pane in copy mode gets the prompt once', async () => {
    const agent = await cluster.demo();
    await agent.ask('warm');
    agent.tmux('copy-mode', '-u');
    expect((await agent.ask('two\nlines')).state).toBe('done');
    expect(agent.prompts()).toEqual(['warm', 'two\nlines']);
  });

  test.concurrent("a person's draft holds the turn, and becomes a turn of its own", async () => {
    const agent = await cluster.demo();
    agent.tmux('send-keys', '-l', 'half a sen');
    const turn = await agent.send('hello');
    await eventually(async () => {
      expect(await cluster.api.turn(turn.id)).toMatchObject({ state: 'queued', held: 'draft' });
    });

    agent.tmux('send-keys', 'tence', 'Enter');
    await agent.ended(turn);
    expect(agent.prompts()).toEqual(['half a sentence', 'hello']);
    expect(await agent.turns()).toMatchObject([
      { text: 'hello', reply: 'You said: hello' },
      { text: 'half a sentence', author: '(pane)', reply: 'You said: half a sentence' },
    ]);
  });

  test.concurrent('a dim suggestion counts as an empty composer, and is never submitted', async () => {
    const agent = await cluster.demo(['--suggestion', 'run the tests']);
    await agent.shows('run the tests');
    await agent.ask('hello');
    expect(agent.prompts()).toEqual(['hello']);
  });

  test.concurrent(
    'two members who send during a long turn get turns in order, and do not cut it short',
    async () => {
      const agent = await cluster.demo();
      const members = await Promise.all(['member-1', 'member-2'].map((name) => cluster.addUser(name)));
      for (const user of ['member-1', 'member-2'])
        await cluster.api.grant(agent.id, { user, level: 'prompt' });

      await agent.send('[[work:10000]][[say:finished]]', { wait: 30, until: 'delivered' });
      expect(await members[0].api.send(agent.id, 'one')).toMatchObject({ state: 'queued', held: 'busy' });
      await agent.ended(await members[1].api.send(agent.id, 'two'));
      expect(await agent.turns()).toMatchObject([
        { state: 'done', reply: 'finished' },
        { state: 'done', author: 'member-1', reply: 'You said: one' },
        { state: 'done', author: 'member-2', reply: 'You said: two' },
      ]);
    },
  );

  test.concurrent('after the agent exits, queued turns fail and a new one is refused', async () => {
    const agent = await cluster.demo();
    await agent.send('[[work:500]][[exit:3]]');
    await agent.ended(await agent.send('touch marker'));
    expect(await agent.turns()).toMatchObject([
      { state: 'failed', reason: expect.stringContaining('exit code 3') },
      { state: 'failed', reason: expect.stringContaining('not typed') },
    ]);

    const refused = await cluster.muster(['send', 'touch marker', '-s', agent.id]);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('has exited') });
    expect(existsSync(join(cluster.workDir, 'marker'))).toBe(false);
  });

  test.concurrent('an open dialog holds the turn, and gets no key', async () => {
    const agent = await cluster.demo();
    await agent.send('[[ask]]');
    await agent.reaches('waiting');
    const turn = await agent.send('hello', { wait: 1 });
    expect(turn).toMatchObject({ state: 'queued', held: 'dialog' });
    expect(agent.seen('dialog-key')).toEqual([]);

    await cluster.api.answer(agent.id, { option: 'no' });
    expect((await agent.ended(turn)).reply).toBe('You said: hello');
    expect(agent.seen('answer')).toMatchObject([{ label: 'No' }]);
  });

  test.concurrent('a screen that no rule knows is unknown, and gets no key', async () => {
    const agent = await cluster.demo();
    await agent.send('[[picker]]');
    await agent.reaches('unknown');
    expect(await agent.send('hello', { wait: 1 })).toMatchObject({ state: 'queued', held: 'unknown' });
    expect(agent.seen('dialog-key')).toEqual([]);
  });

  test.concurrent('a pane whose input is switched off holds the turn until it is on again', async () => {
    const agent = await cluster.demo();
    agent.tmux('select-pane', '-d');
    const turn = await agent.send('hello');
    await eventually(async () => expect((await cluster.api.turn(turn.id)).held).toBe('not-reading'));
    agent.tmux('select-pane', '-e');
    await agent.ended(turn);
    expect(agent.prompts()).toEqual(['hello']);
  });
});

describe('a reply goes to its own prompt', () => {
  test.concurrent(
    'a person who replaces our text gets a turn of their own, and ours is not called done',
    async () => {
      const agent = await cluster.demo(['--ignore-enter-ms', '1500']);
      const turn = await agent.send('ours');
      await agent.shows('❯ ours');
      await eventually(() => {
        if (agent.prompts().length === 0) agent.tmux('send-keys', 'C-c', 'theirs', 'Enter');
        expect(agent.prompts()).not.toEqual([]);
      });
      await agent.ended(turn);
      await eventually(async () =>
        expect(await agent.turns()).toMatchObject([
          { state: 'unconfirmed' },
          { author: '(pane)', state: 'done' },
        ]),
      );
    },
  );

  test.concurrent(
    'a frozen agent gets no clearing keys, and its late submit settles the turn that was in doubt',
    async () => {
      const agent = await cluster.demo(['--stall-ms', '33000']);
      const [first, second] = [await agent.send('first'), await agent.send('second')];
      expect((await agent.ended(first)).state).toBe('unconfirmed');
      await eventually(async () =>
        expect(await cluster.api.turn(first.id)).toMatchObject({ state: 'done', reply: 'You said: first' }),
      );
      await cluster.api.cancel(second.id).catch(() => undefined);
      expect([agent.prompts(), (await agent.turns()).length]).toEqual([['first'], 2]);
    },
  );

  test.concurrent("with no channel, a person's next prompt does not give our turn its reply", async () => {
    const agent = await cluster.demo(['--no-events']);
    await agent.send('[[work:60000]] ours', { wait: 30, until: 'delivered' });
    agent.tmux('send-keys', 'theirs', 'Enter');
    await eventually(async () =>
      expect(await agent.turns()).toMatchObject([
        { state: 'interrupted' },
        { author: '(pane)', reply: 'You said: theirs' },
      ]),
    );
  });

  test.concurrent('a draft of nothing but new lines holds the turn', async () => {
    const agent = await cluster.demo();
    agent.tmux('send-keys', 'C-j', 'C-j');
    await eventually(async () => expect((await agent.events()).at(-1)).toMatchObject({ draft: true }));
    expect((await agent.send('hello', { wait: 0.5 })).held).toBe('draft');
  });
});

describe('cancel', () => {
  test.concurrent('a queued turn is withdrawn, and a delivered one cannot be', async () => {
    const agent = await cluster.demo();
    const running = await agent.send('[[ask]]', { wait: 30, until: 'delivered' });
    const [unwanted, wanted] = [await agent.send('unwanted'), await agent.send('wanted')];
    expect(await cluster.muster.json(['cancel', unwanted.id])).toMatchObject({ state: 'cancelled' });
    expect(await cluster.muster(['cancel', running.id])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('too late'),
    });

    await agent.reaches('waiting');
    await cluster.api.answer(agent.id, { option: 'Yes' });
    await agent.ended(wanted);
    expect(agent.prompts()).toEqual(['[[ask]]', 'wanted']);
  });

  test.concurrent('the worker confirms the cancel of a dispatched turn that it has not pasted', async () => {
    const agent = await cluster.demo(['--discard-input-ms', '4000']);
    const turn = await agent.send('unwanted');
    expect(turn.state).toBe('dispatched');
    expect((await cluster.api.cancel(turn.id)).state).toBe('cancelled');
    await agent.ask('wanted');
    expect(agent.prompts()).toEqual(['wanted']);
  });
});
