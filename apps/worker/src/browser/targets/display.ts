import { execFile } from 'node:child_process';
import { connect, type NetConnectOpts } from 'node:net';
import { resolve } from 'node:path';
import { promisify } from 'node:util';

const PROBE_TIMEOUT_MS = 1000;
const X11_FIRST_PORT = 6000;

function answers(address: NetConnectOpts): Promise<boolean> {
  return new Promise((settle) => {
    const socket = connect({ ...address, timeout: PROBE_TIMEOUT_MS });
    const end = (isUp: boolean) => () => {
      socket.destroy();
      settle(isUp);
    };
    socket.on('connect', end(true)).on('error', end(false)).on('timeout', end(false));
  });
}

async function hasX11(display = ''): Promise<boolean> {
  const [, host, number] = /^(.*):(\d{1,4})(?:\.\d+)?$/.exec(display) ?? [];
  if (number === undefined) return false;
  if (host && host !== 'unix') return answers({ host, port: X11_FIRST_PORT + Number(number) });
  return answers({ path: `/tmp/.X11-unix/X${number}` });
}

/** The kind of display that answers. A variable can outlive the display that it names. */
export async function findDisplay(): Promise<'x11' | 'wayland' | 'aqua' | undefined> {
  if (process.platform === 'darwin') {
    const asked = promisify(execFile)('launchctl', ['managername'], { timeout: PROBE_TIMEOUT_MS });
    return (await asked.catch(() => undefined))?.stdout.trim() === 'Aqua' ? 'aqua' : undefined;
  }
  const { DISPLAY, WAYLAND_DISPLAY, XDG_RUNTIME_DIR = '/' } = process.env;
  if (await hasX11(DISPLAY)) return 'x11';
  if (WAYLAND_DISPLAY && (await answers({ path: resolve(XDG_RUNTIME_DIR, WAYLAND_DISPLAY) })))
    return 'wayland';
  return undefined;
}
