import { afterEach } from '@jest/globals';
import { Redis } from 'ioredis';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { removeServices } from '../index.js';
import { listProcesses } from '../processes.js';
import { until } from '../until.js';

/** Far more than any awaited step needs on a loaded machine. */
const CONDITION_TIMEOUT_MS = 20_000;

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

export function afterTest(cleanUp: () => unknown) {
  cleanUps.push(cleanUp);
}

/** A mode-700 folder, removed after the test along with any servers that run from it. */
export function tempDir() {
  const dir = mkdtempSync(join(tmpdir(), 'muster services '));
  afterTest(() => removeServices(dir));
  return dir;
}

export function setEnv(name: string, value: string) {
  const before = process.env[name];
  process.env[name] = value;
  afterTest(() => (before === undefined ? delete process.env[name] : (process.env[name] = before)));
}

/** A folder of shell scripts that the servers' accounts can run too. */
export function scripts(bodies: Record<string, string>) {
  const dir = tempDir();
  chmodSync(dir, 0o777);
  for (const [name, body] of Object.entries(bodies)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), `#!/bin/sh\n${body}\n`);
    chmodSync(join(dir, name), 0o755);
  }
  return dir;
}

export async function eventually(condition: () => boolean | Promise<boolean>) {
  if (!(await until(condition, CONDITION_TIMEOUT_MS))) throw new Error(`Never true: ${String(condition)}`);
}

export function isRunning(pid: number) {
  return listProcesses().some((found) => found.pid === pid && !/^$|<defunct>/.test(found.title));
}

export async function crash(pid: number) {
  process.kill(pid, 'SIGKILL');
  await eventually(() => !isRunning(pid));
}

export function portOf(url: string) {
  return Number(new URL(url).port);
}

export async function occupy(port: number) {
  const server = createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
  await once(server, 'listening');
  afterTest(() => once(server.close(), 'close'));
}

export async function sql(url: string, text: string) {
  const client = new pg.Client(url).on('error', () => {});
  try {
    await client.connect();
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

export async function redisCall(url: string, command: string, ...args: string[]) {
  const client = new Redis(url, { retryStrategy: () => null }).on('error', () => {});
  try {
    return await client.call(command, ...args);
  } finally {
    client.disconnect();
  }
}
