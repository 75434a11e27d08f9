import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { socketPath } from './socket.js';

/** The folder that holds all of Muster's state on this machine. */
export function musterHome(): string {
  return resolve(process.env.MUSTER_HOME || join(homedir(), '.muster'));
}

export interface Login {
  url: string;
  token: string;
}

export function loginFile(home: string): string {
  return join(home, 'login.json');
}

/** What a worker got by joining. */
export interface Membership {
  url: string;
  id: string;
  name: string;
  key: string;
}

export function workerDir(home: string): string {
  return join(home, 'worker');
}

export function membershipFile(home: string): string {
  return join(workerDir(home), 'machine.json');
}

/** The socket that a running worker holds. */
export function workerLock(home: string): string {
  return socketPath(workerDir(home), 'lock.sock');
}

export function musterVersion(): string {
  const manifest = readFileSync(new URL(import.meta.resolve('#root')), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

export function worktreesDir(workerFolder: string): string {
  return join(workerFolder, 'worktrees');
}
