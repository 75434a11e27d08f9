import { stripVTControlCharacters } from 'node:util';
import { Refusal, type Ignored } from '#protocol';
import { firstLine } from '../fault.js';
import { connectionTo, type Connection } from './connection.js';
import { findDisplay } from './display.js';
import { findBrowser } from './program.js';

const LAUNCH_TIMEOUT_MS = 60_000;
const VIEWPORT = { width: 1280, height: 800 };

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-sync',
  '--disable-quic',
  '--no-pings',
];

/** Playwright talks to it over a pipe, and Chromium exits when that closes, however the worker has ended. */
async function start(executablePath: string, display?: string): Promise<Connection> {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({
    executablePath,
    headless: !display,
    args: [...QUIET, ...(display === 'wayland' ? ['--ozone-platform=wayland'] : [])],
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('MUSTER_'))),
    // As root it does not start with one.
    chromiumSandbox: process.getuid?.() !== 0,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    timeout: LAUNCH_TIMEOUT_MS,
  });
  try {
    const context = await browser.newContext({ viewport: VIEWPORT, acceptDownloads: false });
    return await connectionTo(browser, await context.newPage(), display ? 'headed' : 'headless');
  } catch (error) {
    await browser.close();
    throw error;
  }
}

/** Playwright's own first line says only that the browser closed. The browser's words are in the log below it. */
function refusalOf(program: string, error: unknown): Refusal {
  const log = stripVTControlCharacters(String(error));
  if (/sandboxing failed|No usable sandbox|SUID sandbox|move to new namespace/.test(log))
    return new Refusal(
      'E_UNAVAILABLE',
      `${program} cannot start its sandbox on this machine.`,
      "Install Google Chrome's own package or Debian's chromium-sandbox, or allow this user to make user namespaces.",
    );
  const said = [...log.matchAll(/\[err\] (.+)/g)].at(-1)?.[1] ?? firstLine(error);
  return new Refusal(
    'E_UNAVAILABLE',
    `The browser did not start: ${said}`,
    `Run ${program} by hand to see why.`,
  );
}

export async function launch(
  named: string | undefined,
  isHeaded: boolean,
): Promise<{ connection: Connection; ignored: Ignored[] }> {
  const program = await findBrowser(named);
  if (!program) {
    throw new Refusal(
      'E_UNAVAILABLE',
      named ? `The browser ${named} does not run.` : 'This machine has neither Chromium nor Chrome.',
      "Install one, or name it with the worker's --browser.",
    );
  }
  const display = isHeaded ? await findDisplay() : undefined;
  // A display can answer and still refuse this user.
  const headed = display && (await start(program, display).catch(() => undefined));
  if (headed) return { connection: headed, ignored: [] };

  const connection = await start(program).catch((error: unknown) => {
    throw refusalOf(program, error);
  });
  const detail = `${display ? 'No window could be opened' : 'No display answers'}, so the drive runs headless.`;
  return { connection, ignored: isHeaded ? [{ field: 'target', reason: 'unavailable', detail }] : [] };
}
