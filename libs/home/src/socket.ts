import { once } from 'node:events';
import { lstatSync, rmSync } from 'node:fs';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { makePrivateDir } from './files.js';

/** macOS allows 104 bytes, and longer paths are cut without a word. */
const MAX_SOCKET_PATH = 100;

/** Where a socket that belongs to `dir` lives: in `dir`, unless that path would be too long. */
export function socketPath(dir: string, name: string): string {
  const path = join(dir, name);
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH) return path;

  const uid = process.getuid?.();
  const shortDir = makePrivateDir(`/tmp/muster-${uid}`);
  const stat = lstatSync(shortDir);
  if (!stat.isDirectory() || stat.uid !== uid || (stat.mode & 0o077) !== 0) {
    throw new Error(`${shortDir} is not a private folder of yours. Remove it, or use a shorter MUSTER_HOME.`);
  }
  // Every command loads this file, and loading `crypto` would slow each by a tenth.
  const { createHash } = process.getBuiltinModule('node:crypto');
  return join(shortDir, `${createHash('sha256').update(dir).digest('hex').slice(0, 16)}-${name}`);
}

/** A connection to the process that holds the socket, or null when none does. */
export async function reachSocket(path: string): Promise<Socket | null> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return socket.on('error', () => socket.destroy());
  } catch {
    return null;
  }
}

/**
 * Takes a socket as a lock, or gives null when a live process has it. Unlike a pid file, it is free the
 * moment its holder dies, and it cannot point at a stranger.
 */
export async function claimSocket(path: string): Promise<Server | null> {
  for (const mayBeStale of [true, false]) {
    const server = createServer((socket) => socket.on('error', () => socket.destroy()).resume());
    try {
      await once(server.listen(path), 'listening');
      return server;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
    const holder = await reachSocket(path);
    holder?.destroy();
    if (holder || !mayBeStale) break;
    rmSync(path, { force: true });
  }
  return null;
}
