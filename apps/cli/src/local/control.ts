import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { claimSocket, makePrivateDir, reachSocket, socketPath, type Login } from '#home';

// The supervisor holds a socket. That keeps a second one out, and lets `up` and `down` reach it with no pid file.

function controlSocket(home: string): string {
  return socketPath(home, 'up.sock');
}

export function servicesDir(home: string): string {
  return join(home, 'services');
}

/** Gives the login to whoever connects, once it is known. Any word from them asks for a stop. */
export async function holdControl(home: string, login: () => Promise<Login>): Promise<void> {
  const server = await claimSocket(controlSocket(makePrivateDir(home)));
  if (!server)
    throw new Error(`Another \`muster up\` is starting in ${home}. Run this again to get its address.`);
  server.on('connection', (socket) => {
    socket.once('data', () => process.kill(process.pid, 'SIGTERM'));
    login().then(
      (known) => socket.write(`${JSON.stringify(known)}\n`),
      () => undefined,
    );
  });
}

/** The login of the supervisor that runs from this home, once it is ready, or null when none does. */
export async function runningStack(home: string): Promise<Login | null> {
  const socket = await reachSocket(controlSocket(home));
  if (!socket) return null;
  try {
    for await (const line of createInterface({ input: socket })) return JSON.parse(line) as Login;
  } catch {
    // It failed to start, or is stopping.
  } finally {
    socket.destroy();
  }
  return null;
}

/** Resolves when the supervisor has exited. Gives false when there was none. */
export async function stopStack(home: string): Promise<boolean> {
  const socket = await reachSocket(controlSocket(home));
  if (!socket) return false;
  socket.resume().write('down\n');
  await once(socket, 'close').catch(() => undefined);
  return true;
}
