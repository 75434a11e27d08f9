import { git } from '../test/support/github/git.js';
import { startSite } from '../test/support/site.js';
import { serveMcp } from '../test/support/mcp.js';
import { seedEvents, seedSessions } from '../test/support/seed.js';
import { measure, printGrowth } from './measure.js';

const OK = { role: 'button', name: 'OK' };
const SHOWS = { that: { text: { contains: 'Row 1' } } };

/** The commands that change something, in an order that can be gone through again and again. */
function commands(cluster, dir, scale) {
  let round = 0;
  const name = () => `n${scale}-${round}`;
  const on = (line) => `${line} -s NAME`;
  const lines = [
    `start --tool demo --name NAME --dir ${dir} --worktree`,
    ...['wait', 'mode plan', 'keys Down', 'autopilot off', 'rules', 'arm none'].map(on),
    ...['send [[ask:ls]]', 'answer 1'].map(on),
    'users add NAME',
    'users role NAME viewer',
    on('grant NAME view'),
    'users remove NAME',
    'tokens add NAME',
    'tokens revoke NAME',
    `projects add NAME --repo ${dir}`,
    'projects remove NAME',
    'webhooks add NAME --url http://127.0.0.1:9/',
    'webhooks remove NAME',
    'tokens',
    'projects',
    'webhooks',
    'plans',
    'dashboard',
    'machines invite',
    ...['send [[work:9000]]', 'interrupt', 'finish', 'resume', 'stop', 'rm --force'].map(on),
  ];
  const settle = { 'send [[ask:ls]] -s NAME': () => cluster.api.session(name(), { wait: 10 }) };
  return lines.map((line, at) => [
    `\`muster ${line.replace(/ (-|NAME).*/, '')}\``,
    {
      run: () => cluster.muster.json(line.replaceAll('NAME', name()).split(' ')).then(() => undefined),
      after: at === lines.length - 1 ? () => round++ : settle[line],
    },
  ]);
}

async function browserTools(cluster, url) {
  const mcp = await serveMcp(cluster, cluster.muster.env);
  const tools = {
    start_drive: { goal: 'Look around', url, record: true, machine: 'browsing' },
    browser_navigate: { url },
    browser_refresh: {},
    browser_snapshot: {},
    browser_query: { target: OK },
    browser_inspect: { target: OK },
    browser_act: { action: 'click', target: OK },
    browser_assert: SHOWS,
    browser_wait_for: SHOWS,
    browser_network: {},
    browser_console: {},
    browser_screenshot: {},
    browser_hud: { state: 'shown' },
    end_drive: { goalMet: true },
  };
  return Object.entries(tools).map(([name, args]) => {
    const run = async () => {
      const { error } = await mcp(name, args);
      if (error) throw new Error(`${name}: ${JSON.stringify(error)}`);
    };
    return [`MCP \`${name}\``, { run }];
  });
}

/** With 200 sessions, 1,000 events and a page of 100 rows, and with ten times as many. */
export default async function bench(cluster) {
  const page = (rows) =>
    `<button>OK</button>${Array.from({ length: rows }, (_, at) => `<p>Row ${at} <a href="#${at}">Open</a></p>`).join('')}`;
  const site = await startSite({ '/1': page(100), '/10': page(1000) });
  cluster.cleanUps.push(() => site.stop());
  await cluster.addWorker('browsing', { args: ['--allow-origin', site.url] });
  const dir = cluster.folder('work', 'repo');
  git(dir, 'init', '--initial-branch=main');
  git(dir, 'commit', '--allow-empty', '--message', 'Begin');

  await printGrowth(async (scale) => {
    const { id } = await cluster.session({ tool: 'demo' });
    await seedSessions(cluster, id, 200 * scale);
    await seedEvents(cluster, id, 1000 * scale);
    const cases = [
      ...commands(cluster, dir, scale),
      ...(await browserTools(cluster, `${site.url}/${scale}`)),
    ];
    return measure(3, Object.fromEntries(cases));
  });
}
