import { expect, test } from '@jest/globals';
import { ADD, totalIs, useShop } from '../support/shop.js';
import { useAgentCluster } from './support/agent-cluster.js';

const shop = useShop();
const rig = useAgentCluster('claude');

test('claude starts a child session through `muster mcp`, and gets its reply', async () => {
  const servers = JSON.stringify({ mcpServers: { muster: { command: 'muster', args: ['mcp'] } } });
  const lead = await rig.cluster.session({
    tool: 'claude',
    mode: 'manual',
    args: ['--mcp-config', servers, '--allowedTools', 'mcp__muster'],
  });
  const use = (tool, input) => lead.ask(`[[tool:mcp__muster__${tool} ${JSON.stringify(input)}]]`);
  await use('start_session', { tool: 'claude', name: 'child', prompt: 'Count these' });
  await use('wait', { session: 'child' });
  await lead.ask('What did it say?');
  expect(await rig.cluster.api.session('child')).toMatchObject({ parentId: lead.id, tool: 'claude' });
  expect(rig.model.timesTold('Heard 11 characters.')).toBe(1);
});

test.each([
  [true, 'no'],
  [false, 'yes'],
])(
  'claude pursues a goal in the browser with no question to a person, and with the bug %s gets a %s',
  async (isBuggy, verdict) => {
    const { cluster, home } = rig;
    rig.shopWorker ??= await cluster.addWorker('shop', { args: ['--allow-origin', shop.url], env: home.env });
    shop.app.setBuggy(isBuggy);
    // The mock model runs the commands that the goal spells out.
    const calls = [ADD, totalIs(3)].map(
      ({ tool, args }) => `muster drive call ${tool} '${JSON.stringify(args)}'`,
    );
    const goal = [...calls, "muster drive end met 'I added one.'"]
      .map((command) => `[[sh:${command}]]`)
      .join(' ');
    const { stdout } = await cluster.muster([
      'drive',
      '--machine',
      'shop',
      '--url',
      shop.url,
      '--goal',
      goal,
      '--tool',
      'claude',
      '--wait',
      '--timeout',
      '60',
      '--json',
    ]);
    const drive = JSON.parse(stdout);
    expect([drive, shop.app.clicks]).toMatchObject([{ verdict, applied: { mode: 'local' } }, 1]);
    expect((await cluster.api.session(drive.driverId, { wait: 30 })).outcome).toBe('done');
  },
);
