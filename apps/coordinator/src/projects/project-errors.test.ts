import { expect, test } from '@jest/globals';
import { projectErrors } from './project-errors.js';

const project = { name: 'app', repo: '/srv/app.git', tool: 'claude', labels: { os: 'linux' } };
const report = { labels: { os: 'linux' }, tools: [{ id: 'claude', installed: true }], unreachable: [] };

test.each([
  [[], {}, {}],
  [['no-machine'], {}, { labels: {} }],
  [['no-machine'], { ownerId: 'other' }, {}],
  [['worker-offline'], { online: false }, {}],
  [['tool-missing'], {}, { tools: [{ id: 'claude', installed: false }] }],
  [['remote-unreachable'], {}, { unreachable: [{ repo: project.repo, error: 'gone' }] }],
])('a project has the errors %j when its machine has %j and reports %j', (kinds, facts, reported) => {
  const machine = { name: 'box', ownerId: 'me', online: true, ...facts, report: { ...report, ...reported } };
  expect(projectErrors(project, [machine], { id: 'me', role: 'member' }).map(({ kind }) => kind)).toEqual(
    kinds,
  );
});
