import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { BOARDS } from '../../ops/grafana/source/boards.js';
import { filledIn, opsFile, queriesOf, readBoard } from '../support/prometheus.js';

const dir = mkdtempSync(join(tmpdir(), 'muster-ops-'));
afterAll(() => rmSync(dir, { recursive: true }));

const readYaml = (path) => parse(readFileSync(opsFile(path), 'utf8'));

function promtool(...args) {
  const { status, stdout, stderr, error } = spawnSync('promtool', args, { encoding: 'utf8' });
  if (status !== 0) throw error ?? new Error(stdout + stderr);
  return stdout;
}

test('the committed boards are what `npm run boards` writes', () => {
  const names = readdirSync(opsFile('grafana/boards')).map((file) => file.replace('.json', ''));
  expect(Object.fromEntries(names.map((name) => [name, readBoard(name)]))).toEqual(
    JSON.parse(JSON.stringify(BOARDS)),
  );
});

test("Prometheus's configuration is valid", () => {
  expect(promtool('check', 'config', '--syntax-only', opsFile('prometheus/prometheus.yml'))).toContain(
    'SUCCESS',
  );
});

test('every alert is tested both firing and quiet, and passes', () => {
  const alerts = readYaml('prometheus/alerts.yml').groups.flatMap(({ rules }) =>
    rules.map(({ alert }) => alert),
  );
  const cases = readYaml('prometheus/alerts.test.yml').tests.flatMap((one) => one.alert_rule_test);
  expect(new Set(cases.map((one) => `${one.alertname} ${one.exp_alerts.length > 0}`))).toEqual(
    new Set(alerts.flatMap((alert) => [`${alert} true`, `${alert} false`])),
  );
  expect(promtool('test', 'rules', opsFile('prometheus/alerts.test.yml'))).toContain('SUCCESS');
});

// A sample a minute, by replica. The board is asked at minute 10 about the 8 minutes before.
test.each([
  ['one replica', 8, { a: '100+1x10' }],
  ['three replicas', 8, { a: '100+1x10', b: '100+1x10', c: '100+1x10' }],
  ['a restart', 8, { a: '100+1x3 stale _ _ 107+1x3' }],
  ['replicas that take over from each other', 8, { a: '100+1x3 stale', b: '_x6 106+1x4' }],
  ['the freshest replica gone', 3, { a: '100x5 103 stale', b: '100x7 103x2' }],
  ['a first increment', 1, { a: '0x8 1 1' }],
  ['a Prometheus that is younger than the range', 4, { a: '_x6 106+1x4' }],
  ['a restore from a backup', 2, { a: '100+1x4 50x5' }],
])("a board's total is right with %s", (name, value, replicas) => {
  const input_series = Object.entries(replicas).map(([instance, values]) => ({
    series: `muster_cost_usd_total{job="muster", instance="${instance}", tool="claude"}`,
    values,
  }));
  const expr = filledIn(queriesOf('spend', 'Cost')[0], '8m');
  const promql_expr_test = [{ expr, eval_time: '10m', exp_samples: [{ labels: '{}', value }] }];
  const file = join(dir, `${name}.yml`);
  writeFileSync(file, stringify({ tests: [{ interval: '1m', input_series, promql_expr_test }] }));
  expect(promtool('test', 'rules', file)).toContain('SUCCESS');
});

test.each([
  ['prometheus', 'MUSTER_METRICS_TOKEN'],
  ['grafana', 'GRAFANA_PASSWORD'],
])('the %s container does not start without %s', (service, variable) => {
  const { entrypoint } = readYaml('../docker-compose.yml').services[service];
  const [shell, ...args] = entrypoint.map((word) => word.replaceAll('$$', '$'));
  const env = { PATH: process.env.PATH, MUSTER_METRICS_TOKEN: '', GF_SECURITY_ADMIN_PASSWORD: '' };
  const { status, stderr } = spawnSync(shell, [...args, '--version'], { env, encoding: 'utf8' });
  expect([status === 0, stderr]).toEqual([false, expect.stringContaining(variable)]);
});
