import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import { agentHome } from './support/agent-home.js';
import { FollowedPane } from './support/followed-pane.js';
import { startMockModel } from './support/mock-model.js';
import type { AgentTool } from './support/recipes.js';

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function setUp(tool: AgentTool) {
  const model = await startMockModel();
  const workDir = realpathSync(mkdtempSync(join(tmpdir(), 'muster-work-')));
  const { env, args, remove } = agentHome(tool, { modelUrl: model.url, workDir });
  cleanUps.push(
    () => model.stop(),
    remove,
    () => rmSync(workDir, { recursive: true }),
  );
  const marker = join(workDir, 'their-hook-ran');
  const written = new Map<string, string>();

  return {
    env,
    marker,
    launch(...userArgs: string[]) {
      const pane = new FollowedPane(tool, env, workDir, [...args, ...userArgs]);
      cleanUps.push(() => pane.close());
      return pane;
    },
    /** Writes one of the user's own files: text goes before what is there, and JSON is merged with it. */
    configure(name: string, content: string | object) {
      const path = join(env.HOME!, name);
      const before = existsSync(path) ? readFileSync(path, 'utf8') : '';
      const text =
        typeof content === 'string'
          ? content + before
          : JSON.stringify({ ...JSON.parse(before || '{}'), ...content });
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
      written.set(path, text);
      return path;
    },
    changedFiles: () =>
      [...written.keys()].filter((path) => readFileSync(path, 'utf8') !== written.get(path)),
  };
}

async function expectTurn(pane: FollowedPane, text: string, reply: string) {
  await pane.send(text);
  expect(await pane.next(2)).toEqual([
    { type: 'submitted', text },
    { type: 'finished', reply },
  ]);
}

const say = (pane: FollowedPane, reply: string) => expectTurn(pane, `[[say:${reply}]]`, reply);
const hooks = (event: string, command: string) => ({
  hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] },
});
const writes = (path: string) => `require('node:fs').writeFileSync(${JSON.stringify(path)}, '')`;

test.each<[AgentTool, string, (marker: string) => string | object]>([
  ['gemini', '.gemini/settings.json', (marker) => hooks('AfterAgent', `touch ${marker}`)],
  [
    'copilot',
    '.copilot/hooks/theirs.json',
    (marker) => ({ version: 1, hooks: { agentStop: [{ type: 'command', bash: `touch ${marker}` }] } }),
  ],
  [
    'command-code',
    '.commandcode/mods/theirs.ts',
    (marker) => `export default (cmd) => cmd.on('run_end', () => ${writes(marker)});`,
  ],
])("%s runs the user's own hook beside ours, and %s is unchanged", async (tool, file, config) => {
  const rig = await setUp(tool);
  rig.configure(file, config(rig.marker));
  const pane = rig.launch();
  await say(pane, 'done');
  await pane.until(() => existsSync(rig.marker));
  expect(rig.changedFiles()).toEqual([]);
});

// Codex adds settings of its own to that file, and our channel gives it only variables.
test("codex runs the user's own notify", async () => {
  const rig = await setUp('codex');
  rig.configure('.codex/config.toml', `notify = ["sh", "-c", "touch ${rig.marker}"]\n`);
  const pane = rig.launch();
  await say(pane, 'done');
  await pane.until(() => existsSync(rig.marker));
  expect(pane.events).toEqual([]);
});

test("claude runs the user's own hooks and --settings, and a blocked stop is no finish", async () => {
  const rig = await setUp('claude');
  const blockOnce = `grep -q '"stop_hook_active":true' || { sleep 1; echo more >&2; exit 2; }`;
  rig.configure('.claude/settings.json', hooks('Stop', blockOnce));
  const pane = rig.launch('--settings', JSON.stringify(hooks('UserPromptSubmit', `touch ${rig.marker}`)));
  await expectTurn(pane, '[[say:too early]]', 'Mock topic');
  await pane.until(() => existsSync(rig.marker));
  expect(rig.changedFiles()).toEqual([]);
});

test("qwen runs the user's own hooks, and a blocked stop is no finish", async () => {
  const rig = await setUp('qwen');
  const blockOnce = `grep -q '"stop_hook_active":true' || { sleep 1; echo '[[say:at last]]' >&2; exit 2; }`;
  // qwen itself rewrites a file that has no version.
  rig.configure('.qwen/settings.json', { $version: 4, ...hooks('Stop', blockOnce) });
  await expectTurn(rig.launch(), '[[say:too early]]', 'at last');
  expect(rig.changedFiles()).toEqual([]);
});

test('a turn that claude starts by itself gives no events', async () => {
  const pane = (await setUp('claude')).launch();
  await expectTurn(
    pane,
    '[[tool:Bash {"command":"sleep 1","run_in_background":true}]]',
    'The tool call is finished.',
  );
  await pane.shows(/Mock topic/);
  expect(pane.events).toEqual([]);
});

test('gemini panes that share a folder and a HOME keep apart, also after each has had a /clear', async () => {
  const rig = await setUp('gemini');
  const panes = [rig.launch(), rig.launch()];
  await Promise.all(panes.map((pane) => say(pane, 'the same')));
  // gemini loses one of two inputs that it logs at the same moment.
  for (const pane of panes) {
    await pane.send('/clear');
    await pane.until(() => !pane.screen().includes('the same'));
  }
  for (const [index, pane] of panes.entries()) await say(pane, `pane ${index}`);
  expect(new Set(panes.flatMap((pane) => [...pane.conversations])).size).toBe(4);
});

test("opencode keeps the user's own plugin and config variables, and listens on no port", async () => {
  const rig = await setUp('opencode');
  const plugin = rig.configure(
    'theirs.js',
    `export default { id: 'theirs', tui: async () => ${writes(rig.marker)} };`,
  );
  rig.configure('.config/opencode/tui.json', { $schema: 'https://opencode.ai/tui.json', plugin: [plugin] });
  const named = (name: string) => ({
    $schema: 'https://opencode.ai/config.json',
    agent: { [name]: { mode: 'primary' } },
  });
  // The agent that one variable defines is the default only by the other.
  rig.env.OPENCODE_CONFIG = rig.configure('theirs.json', named('theirs'));
  rig.env.OPENCODE_CONFIG_CONTENT = JSON.stringify({ default_agent: 'theirs' });

  const pane = rig.launch();
  await say(pane, 'done');
  await pane.shows(/Theirs · Mock model/);
  await pane.until(() => existsSync(rig.marker));
  expect(rig.changedFiles()).toEqual([]);
  if (process.platform !== 'linux') return;
  const listeners = execFileSync('ss', ['-ltnp'], { encoding: 'utf8' });
  expect(listeners).toContain(`pid=${process.pid},`);
  expect(listeners).not.toContain(`pid=${pane.pid},`);
});

test("a --port of the user's answers only with the launch's password", async () => {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');

  const pane = (await setUp('opencode')).launch('--port', String(port));
  await say(pane, 'done');
  const url = `http://127.0.0.1:${port}/session`;
  const authorization = `Basic ${btoa(`opencode:${pane.channelEnv.OPENCODE_SERVER_PASSWORD}`)}`;
  expect((await fetch(url)).status).toBe(401);
  expect((await fetch(url, { headers: { authorization } })).status).toBe(200);
});
