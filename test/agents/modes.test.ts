import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { useAgentCluster } from './support/agent-cluster.js';

describe('codex', () => {
  const rig = useAgentCluster('codex');

  test('asks in default mode, also where its config file allows everything', async () => {
    const config = join(rig.home.env.HOME, '.codex', 'config.toml');
    const allowsAll = 'approval_policy = "never"\nsandbox_mode = "danger-full-access"\n';
    writeFileSync(config, allowsAll + readFileSync(config, 'utf8'));
    const agent = await rig.cluster.session({ tool: 'codex', mode: 'default' });
    await agent.send('[[sh:touch unasked]]', { wait: 30, until: 'attention' });
    expect([(await agent.show()).status, existsSync(join(rig.cluster.workDir, 'unasked'))]).toEqual([
      'waiting',
      false,
    ]);
  });
});

describe('opencode', () => {
  const rig = useAgentCluster('opencode');

  test('still denies what its rules and plan mode deny, and asks about what they allow', async () => {
    const { api, workDir } = rig.cluster;
    const [global, project] = [
      join(rig.home.env.HOME, '.config/opencode/opencode.json'),
      join(workDir, 'opencode.json'),
    ];
    const config = JSON.parse(readFileSync(global, 'utf8'));
    // These make its list of agents longer than a pipe holds.
    const many = Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`tool${at} *`, 'allow']));
    const files = {
      [global]: JSON.stringify({ ...config, permission: { bash: { ...many, 'touch global': 'deny' } } }),
      [project]: JSON.stringify({
        $schema: config.$schema,
        permission: { bash: { 'touch project': 'deny' } },
        agent: { build: { permission: { bash: { 'touch allowed': 'allow', 'touch agent': 'deny' } } } },
      }),
    };
    for (const [path, text] of Object.entries(files)) writeFileSync(path, text);
    const env = { OPENCODE_PERMISSION: JSON.stringify({ bash: { 'touch variable': 'deny' } }) };
    const agent = await rig.cluster.session({ tool: 'opencode', mode: 'plan', env });

    /** Whether the call that would make a file is asked about, denied or run. */
    const fateOf = async (file: string, prompt = `[[sh:touch ${file}]]`) => {
      const turn = await agent.send(prompt, { wait: 60, until: 'attention' });
      const { choice } = await agent.show();
      // A dialog that is still being drawn becomes another choice, and an answer to the first is refused.
      if (choice) await eventually(() => api.answer(agent.id, { option: choice.options.at(-1).id }));
      await agent.ended(turn);
      await agent.reaches('idle');
      return existsSync(join(workDir, file)) ? 'run' : choice ? 'asked' : 'denied';
    };
    const write = `[[tool:write ${JSON.stringify({ filePath: join(workDir, 'edited'), content: 'x' })}]]`;

    expect([await fateOf('edited', write), await fateOf('unnamed')]).toEqual(['denied', 'asked']);
    await api.setMode(agent.id, 'default');
    expect([await fateOf('edited', write), await fateOf('allowed')]).toEqual(['asked', 'asked']);
    const denied = ['global', 'project', 'agent', 'variable'];
    expect(await fateOf('global', denied.map((file) => `[[sh:touch ${file}]]`).join(''))).toBe('denied');
    expect(denied.filter((file) => existsSync(join(workDir, file)))).toEqual([]);
    expect(Object.keys(files).map((path) => readFileSync(path, 'utf8'))).toEqual(Object.values(files));
  });

  test('is not started with a mode when its rules cannot be read', async () => {
    const env = { OPENCODE_CONFIG_CONTENT: JSON.stringify({ permission: { bash: 'perhaps' } }) };
    await expect(rig.cluster.session({ tool: 'opencode', mode: 'default', env })).rejects.toThrow(
      /cannot be made to ask[^]*perhaps/,
    );
  });
});

describe('command-code', () => {
  const rig = useAgentCluster('command-code');

  test('asks about the command of a first prompt, also when it draws its composer long before it is ready', async () => {
    const slow = join(rig.home.env.HOME, 'slow.ts');
    writeFileSync(slow, 'export default () => new Promise((loaded) => setTimeout(loaded, 4000));');
    const args = [...rig.home.args, '--mod', slow];
    const agent = await rig.cluster.session({ tool: 'command-code', mode: 'default', args });
    await agent.send('[[sh:touch unasked]]', { wait: 60, until: 'attention' });
    expect([(await agent.show()).status, existsSync(join(rig.cluster.workDir, 'unasked'))]).toEqual([
      'waiting',
      false,
    ]);
  });
});
