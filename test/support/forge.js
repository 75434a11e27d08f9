import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll } from '@jest/globals';
import { git } from './github/git.js';
import { GitHubStandIn } from './github/index.js';
import { useCluster } from './use-cluster.js';

/** A directive that has an agent reply with these signals, each a tag and a body. */
export function signals(...blocks) {
  const text = blocks.map(([tag, body = '']) => {
    return ['```' + tag, typeof body === 'string' ? body : JSON.stringify(body), '```'].join('\n');
  });
  return `[[say:${text.join('\n').replaceAll('\n', '\\n')}]]`;
}

export const READY = ['ready-for-merge'];

export function writeFiles(dir, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
}

/** Gives the new commit. */
export function commitFiles(dir, files, message = 'Change some files') {
  writeFiles(dir, files);
  git(dir, 'add', '--all');
  git(dir, 'commit', '--message', message);
  return git(dir, 'rev-parse', 'HEAD');
}

/** A repository on the stand-in, and a person's checkout of it under `parent`. */
export function addProject(github, parent, files = {}, settings = {}) {
  const repo = github.addRepo(`app${github.repos.size}`, settings);
  const checkout = mkdtempSync(join(parent, 'checkout-'));
  git(checkout, 'init', '--initial-branch=main');
  commitFiles(checkout, { 'README.md': 'An app\n', ...files });
  git(checkout, 'push', repo.path, 'main');
  git(checkout, 'remote', 'add', 'origin', repo.url);
  return Object.assign(repo, { checkout });
}

/** A cluster whose workers reach a GitHub stand-in, and have `coder`: the scripted agent as a real tool. */
export function useForge({ env, workerArgs } = {}) {
  const cluster = useCluster({ worker: null, env });
  const forge = {
    cluster,
    addWorker(name, args = workerArgs?.() ?? []) {
      writeFiles(cluster.folder(name), { 'tools/coder.yaml': 'extends: demo\nfake: false\n' });
      return cluster.addWorker(name, { args, env: forge.github.env });
    },
    project: (files, settings) => addProject(forge.github, cluster.workDir, files, settings),

    /** An idle agent in a worktree of a clone, or with `dir`, of a checkout. */
    async agent(repo, request = {}) {
      const place = request.dir ? { worktree: true } : { dir: undefined, repo: repo.url };
      const agent = await cluster.demo([], { tool: 'coder', ...place, ...request });
      const { workspace, pane } = await agent.show();
      return Object.assign(agent, {
        workspace,
        pane,
        git: (...args) => git(workspace, ...args),
        write: (files = { 'work.txt': 'Some work\n' }) => writeFiles(workspace, files),
        signal: (...blocks) => agent.ask(signals(...blocks)),
        finish: () => cluster.api.end(agent.id, 'finish'),
      });
    },
  };
  beforeAll(async () => {
    forge.github = await GitHubStandIn.start(cluster.dir);
    cluster.cleanUps.push(() => forge.github.stop());
    forge.worker = await forge.addWorker('main');
  });
  return forge;
}
