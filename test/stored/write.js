// Writes test/stored/VERSION with the built code. Run it once for each release, and never change a released one.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { musterVersion } from '#home';
import { Cluster } from '../support/cluster.js';
import { eventually } from '../support/eventually.js';
import { git } from '../support/github/git.js';
import globalSetup from '../support/global-setup.js';
import globalTeardown from '../support/global-teardown.js';
import { postgresProgram } from '../support/postgres-program.js';
import { startSite } from '../support/site.js';
import { pack } from './archive.js';
import { readAll } from './read-all.js';

async function fill(cluster, site) {
  const { api, muster } = cluster;
  const member = await cluster.addUser('member');
  await api.addToken({ name: 'ci' });

  const repo = cluster.folder('work', 'app');
  git(repo, 'init', '--initial-branch=main');
  git(repo, 'commit', '--allow-empty', '--message=Begin');
  await api.setProject({ name: 'app', repo, tool: 'demo', labels: {} });

  const finished = await cluster.session({ tool: 'demo', name: 'finished', rules: { allow: ['make'] } });
  await finished.ask('Привет, 世界 [[use:Read]][[usage:120,30,0.25]]');
  await finished.ask('[[ask:make]]');
  await finished.ask('[[fail:no luck]]');
  await api.grant(finished.id, { user: 'member', level: 'view' });
  await api.end(finished.id, 'finish');

  const unsaved = await cluster.session({ tool: 'demo', name: 'unsaved', dir: repo, worktree: true });
  await unsaved.ask('Begin the work');
  writeFileSync(join((await unsaved.show()).workspace, 'draft.txt'), 'Work that is not committed\n');

  const steps = [
    { tool: 'browser.assert', args: { that: { text: { target: { role: 'heading' }, equals: 'Shop' } } } },
  ];
  await api.savePlan({ name: 'opens', text: JSON.stringify({ name: 'The shop opens', steps }) });
  await muster.json(['plans', 'run', 'opens', '--url', site.url]);
  await api.addWebhook({ name: 'chat', url: `${site.url}/hook` });

  // Its reply comes while the coordinator is away, so only the worker's spool has it.
  const spooled = await cluster.session({ tool: 'demo', name: 'spooled' });
  await spooled.send('[[work:3000]][[say:A late reply]]', { wait: 20, until: 'delivered' });
  await cluster.coordinator.kill();
  const journal = join(cluster.worker.home, 'worker', 'journal.jsonl');
  await eventually(() => /"reply":"A late reply"/.exec(readFileSync(journal, 'utf8'))[0]);
  await cluster.worker.kill('SIGTERM');

  await cluster.coordinator.start();
  await spooled.show();
  await eventually(
    async () => (await api.sessions()).some(({ offline }) => !offline) && Promise.reject(new Error('online')),
  );
  return { adminToken: cluster.token, memberToken: member.token, shown: await readAll(api) };
}

await globalSetup();
const site = await startSite({ '/': '<h1>Shop</h1>', '/hook': '' });
const cluster = await Cluster.start({ worker: { args: ['--allow-origin', site.url, '--label', 'os=any'] } });
try {
  const facts = await fill(cluster, site);
  await cluster.coordinator.kill('SIGTERM');
  const flags = ['--inserts', '--no-owner', '--no-privileges', '--dbname', cluster.databaseUrl];
  const dump = execFileSync(postgresProgram('pg_dump'), flags, { encoding: 'utf8' });
  const files = {
    // Plain SQL, with none of psql's own commands.
    'database.sql': dump.replace(/^(\\(un)?restrict .*|--.*)?\n/gm, ''),
    'files.json': JSON.stringify({ ...pack(cluster.dir, 'main'), ...pack(cluster.dir, 'work') }, null, 1),
    'facts.json': JSON.stringify(facts, null, 1),
  };

  const checkout = fileURLToPath(new URL('../..', import.meta.url));
  const folder = join(checkout, 'test', 'stored', musterVersion());
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    const portable = text
      .replaceAll(cluster.dir, '{{DIR}}')
      .replaceAll(site.url, '{{SITE}}')
      .replaceAll(cluster.url, '{{URL}}')
      .replaceAll(checkout, '{{DIR}}/earlier-install/')
      .replaceAll(process.execPath, '{{DIR}}/earlier-node')
      .replaceAll(process.env.PATH, '{{PATH}}')
      .replaceAll(`'${hostname()}'`, "'box'")
      .replaceAll(`@${hostname()}`, '@box');
    writeFileSync(join(folder, name), portable);
  }
} finally {
  await cluster.stop();
  await site.stop();
  await globalTeardown();
}
