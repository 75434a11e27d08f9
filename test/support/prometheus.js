import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse, stringify } from 'yaml';
import { eventually } from './eventually.js';

export const opsFile = (path) => fileURLToPath(new URL(`../../ops/${path}`, import.meta.url));

export const readBoard = (name) => JSON.parse(readFileSync(opsFile(`grafana/boards/${name}.json`), 'utf8'));

/** Fills in the variables as Grafana would, with every window as `window`. */
export const filledIn = (expr, window) =>
  expr.replaceAll('$job', 'muster').replaceAll(/\$__(range|rate_interval|interval)/g, window);

/** The queries of the panel that has this title. */
export const queriesOf = (board, title) =>
  readBoard(board)
    .panels.find((panel) => panel.title === title && panel.targets)
    .targets.map(({ expr }) => expr);

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A real Prometheus on the shipped configuration, with these replicas in place of DNS, and in a hurry. */
export async function startPrometheus(cluster, token, replicas) {
  const dir = cluster.folder('prometheus');
  const config = parse(readFileSync(opsFile('prometheus/prometheus.yml'), 'utf8'));
  const [job] = config.scrape_configs;
  config.global = { scrape_interval: '1s', evaluation_interval: '1s' };
  config.rule_files = config.rule_files.map((file) => opsFile(`prometheus/${file}`));
  job.authorization.credentials_file = join(dir, 'token');
  job.static_configs = [{ targets: replicas.map(({ url }) => new URL(url).host) }];
  delete job.dns_sd_configs;
  writeFileSync(join(dir, 'token'), token);
  writeFileSync(join(dir, 'prometheus.yml'), stringify(config));

  const address = `127.0.0.1:${await freePort()}`;
  const flags = [
    '--config.file=prometheus.yml',
    '--storage.tsdb.path=data',
    `--web.listen-address=${address}`,
  ];
  const child = spawn('prometheus', [...flags, '--log.level=error'], {
    cwd: dir,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  await once(child, 'spawn');
  cluster.cleanUps.push(() => child.kill('SIGKILL') && once(child, 'exit'));

  const api = async (path, params) => {
    const answer = await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(params)}`);
    const { status, data, error } = await answer.json();
    if (status !== 'success') throw new Error(`${error}: ${JSON.stringify(params)}`);
    return data;
  };
  const query = async (expr) =>
    (await api('query', { query: expr })).result.map(({ metric, value }) => ({
      labels: metric,
      value: Number(value[1]),
    }));
  await eventually(() => query('up'));
  return { api, query };
}
