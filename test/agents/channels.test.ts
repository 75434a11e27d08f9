import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from '@jest/globals';
import { agentHome } from './support/agent-home.js';
import { FollowedPane } from './support/followed-pane.js';
import { startMockModel } from './support/mock-model.js';

const submitted = (text: string) => ({ type: 'submitted', text });
const finished = (reply: string) => ({ type: 'finished', reply });
const interrupted = { type: 'interrupted' };
const AFTER_TOOL = finished('The tool call is finished.');

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function setUp(tool: 'claude' | 'codex') {
  const model = await startMockModel();
  const workDir = realpathSync(mkdtempSync(join(tmpdir(), 'muster-work-')));
  const home = agentHome(tool, { modelUrl: model.url, workDir });
  cleanUps.push(
    () => model.stop(),
    () => home.remove(),
    () => rmSync(workDir, { recursive: true }),
  );
  function launch(...userArgs: string[]) {
    const pane = new FollowedPane(tool, home.env, workDir, userArgs);
    cleanUps.push(() => pane.close());
    return pane;
  }
  return { model, workDir, home: home.env.HOME!, launch };
}

async function expectTurn(pane: FollowedPane, prompt: string, ending: object) {
  await pane.send(prompt);
  expect(await pane.next(2)).toEqual([submitted(prompt), ending]);
}

const say = (pane: FollowedPane, reply: string) => expectTurn(pane, `[[say:${reply}]]`, finished(reply));

/** A dialog ignores keys for a moment after it opens. */
async function answer(pane: FollowedPane, key: string) {
  const dialog = /Do you want to proceed|Would you like to run/;
  await pane.shows(dialog);
  await pane.pressUntil(key, () => !dialog.test(pane.screen()));
}

describe.each([
  { tool: 'claude', resume: '--resume', error: 'API Error: 402 The mock model refuses.' },
  { tool: 'codex', resume: 'resume', error: 'The mock model refuses.' },
] as const)('$tool', ({ tool, resume, error }) => {
  test('each prompt and each reply is reported once and exactly', async () => {
    const { model, launch } = await setUp(tool);
    const pane = launch();
    const large = Array.from({ length: 5000 }, (_, line) => `${line}: "żółć" 日本語 🙂 and a bit more`).join(
      '\n',
    );
    const turns = [
      ['[[say:one\\n\\n  twö 🙂]]', finished('one\n\n  twö 🙂')],
      ['<b>in tags</b>', finished('Heard 14 characters.')],
      ['[[err]]', { type: 'failed', message: error }],
      ['[[say:]]', finished('')],
      [`[[say:${large}]]`, finished(large)],
    ] as const;
    for (const [prompt, ending] of turns) await expectTurn(pane, prompt, ending);
    expect(model.prompts()).toEqual(turns.map(([prompt]) => prompt));
    expect(pane.conversations).toHaveLength(1);
  });

  test('Esc and a refusal interrupt a turn, and an approval lets it finish', async () => {
    const { model, workDir, launch } = await setUp(tool);
    const pane = launch();
    await pane.send('[[sh:touch refused]]');
    await answer(pane, 'Escape');
    expect(await pane.next(2)).toEqual([submitted('[[sh:touch refused]]'), interrupted]);

    await pane.send('[[sh:touch approved]]');
    await answer(pane, '1');
    expect(await pane.next(2)).toEqual([submitted('[[sh:touch approved]]'), AFTER_TOOL]);
    expect(existsSync(join(workDir, 'approved'))).toBe(true);

    const streamed = `[[drip]] [[say:${'streaming\\n\\n'.repeat(40)}]]`;
    await pane.send(streamed);
    await pane.shows(/^\W*streaming$/m);
    pane.press('Escape');
    expect(await pane.next(2)).toEqual([submitted(streamed), interrupted]);

    await pane.send('[[slow:60000]]');
    await pane.until(() => model.prompts().includes('[[slow:60000]]'));
    pane.press('Escape');
    expect(await pane.next(2)).toEqual([submitted('[[slow:60000]]'), interrupted]);
  });

  test('a prompt typed during a turn is reported when it is taken up, before its own reply', async () => {
    const { model, launch } = await setUp(tool);
    const pane = launch();
    const first = '[[slow:2000]] [[say:first]]';
    await pane.send(first);
    await pane.until(() => model.prompts().length === 1);
    await pane.send('[[say:second]]');
    // Codex folds the second prompt into the running turn.
    const firstEnding = { claude: [finished('first')], codex: [] }[tool];
    const expected = [submitted(first), ...firstEnding, submitted('[[say:second]]'), finished('second')];
    expect(await pane.next(expected.length)).toEqual(expected);
  });

  test('what happens while nobody follows is reported later, in order, across a /clear', async () => {
    const { model, launch } = await setUp(tool);
    const pane = launch();
    await say(pane, 'before');
    pane.unfollow();
    await pane.send('[[sh:touch refused]]');
    await answer(pane, 'Escape');
    await pane.shows(/interrupted/i);
    await pane.send('/clear');
    await pane.until(() => !pane.screen().includes('refused'));
    await pane.send('[[say:after]]');
    await pane.shows(/^\W*after$/m);
    pane.follow();
    expect(await pane.next(4)).toEqual([
      submitted('[[sh:touch refused]]'),
      interrupted,
      submitted('[[say:after]]'),
      finished('after'),
    ]);
    expect(new Set(pane.conversations).size).toBe(2);
    expect(model.prompts()).toHaveLength(3);
  });

  test('panes that share a folder and a HOME keep apart, and a resumed one replays nothing', async () => {
    const { launch } = await setUp(tool);
    const panes = [launch(), launch(), launch()] as const;
    await Promise.all(panes.map((pane) => say(pane, 'the same')));
    await Promise.all(panes.map((pane, index) => say(pane, `pane ${index}`)));
    expect(new Set(panes.flatMap((pane) => pane.conversations)).size).toBe(3);

    await Promise.all(panes.map((pane) => pane.close()));
    const resumed = launch(resume, panes[1].conversations[0]!);
    await resumed.shows(/pane 1/);
    await say(resumed, 'again');
    expect(resumed.conversations).toEqual(panes[1].conversations);
  });
});

test("claude runs the user's own hooks and --settings, and a blocked stop is no finish", async () => {
  const { home, workDir, launch } = await setUp('claude');
  const hooks = (event: string, command: string) =>
    JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } });
  const blockOnce = hooks('Stop', `grep -q '"stop_hook_active":true' || { sleep 1; echo more >&2; exit 2; }`);
  mkdirSync(join(home, '.claude'));
  writeFileSync(join(home, '.claude/settings.json'), blockOnce);

  const pane = launch('--settings', hooks('UserPromptSubmit', 'touch their-hook-ran'));
  await expectTurn(pane, '[[say:too early]]', finished('Mock topic'));
  expect(existsSync(join(workDir, 'their-hook-ran'))).toBe(true);
  expect(readFileSync(join(home, '.claude/settings.json'), 'utf8')).toBe(blockOnce);
});

test('a turn that claude starts by itself gives no events', async () => {
  const pane = (await setUp('claude')).launch();
  await expectTurn(pane, '[[tool:Bash {"command":"sleep 1","run_in_background":true}]]', AFTER_TOOL);
  await pane.shows(/Mock topic/);
  expect(pane.events).toEqual([]);
  await say(pane, 'ours');
});

test("codex runs the user's own notify", async () => {
  const { home, workDir, launch } = await setUp('codex');
  const [config, marker] = [join(home, '.codex/config.toml'), join(workDir, 'notified')];
  writeFileSync(config, `notify = ["sh", "-c", "touch ${marker}"]\n${readFileSync(config, 'utf8')}`);
  const pane = launch();
  await say(pane, 'done');
  await pane.until(() => existsSync(marker));
  expect(pane.events).toEqual([]);
});
