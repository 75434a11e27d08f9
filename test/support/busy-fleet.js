import { signals, writeFiles } from './forge.js';

const REPLY = `The test raced the cache: it read before the write had landed.

- **Cause:** \`save()\` returned before the flush
- **Fix:** await the flush in \`src/cache.ts\`

It now passes 200 times in a row.`;

const say = (text) => `[[say:${text.replaceAll('\n', '\\n')}]]`;

/** A session in each state that the dashboard shows, all of them scripted agents. */
export async function busyFleet(forge) {
  const { cluster } = forge;
  const repo = forge.project({ 'src/cache.ts': 'export function save() {\n  flush();\n}\n' });
  await cluster.api.setProject({ name: 'shop', repo: repo.url });
  await cluster.addUser('reviewer');
  const start = async (name, prompt, request = {}) => {
    const agent = await forge.agent(repo, { name, ...request });
    await agent.send(prompt, { wait: prompt.includes('[[work') ? 0 : 30, until: 'attention' });
    return agent;
  };

  const fixing = await forge.agent(repo, { name: 'flaky-test', handoff: 'merge' });
  fixing.write({ 'src/cache.ts': 'export async function save() {\n  await flush();\n}\n' });
  const plan = ['show-markdown', '# Plan\n- [x] Reproduce it\n- [ ] Run the whole suite'];
  await fixing.ask(
    `Fix the flaky test [[use:Read]][[use:Edit]][[usage:48000,2100,0.42]]${say(REPLY)}${signals(plan)}`,
  );
  await fixing.send('Run the suite [[ask:npm test -- --runInBand]]', { wait: 30, until: 'attention' });
  await fixing.send('Then update the changelog');

  const options = [
    { label: 'Postgres', detail: 'Already deployed' },
    { label: 'Redis', detail: 'Quicker, and one more thing to run' },
  ];
  const asking = await start(
    'carts',
    signals(['await-choices', { title: 'Where should carts be stored?', options, file: 'PLAN.agent.md' }]),
  );
  writeFiles(asking.workspace, {
    'PLAN.agent.md': 'Carts move out of the cookie, and expire after **30 days**.\n',
  });
  await start('search-index', '[[usage:310000,9000,2.75]][[limit:11pm]]');
  await start('upgrade', '[[picker]]');
  await start('api-docs', '[[usage:9000,400]][[work:600000]]');
  const done = await start('typo', '[[usage:5000,200,0.05]]', { handoff: 'pr' });
  done.write();
  await done.finish();
  return { fixing, asking, done };
}
