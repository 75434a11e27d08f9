import { execFile } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { promisify } from 'node:util';
import which from 'which';

const VERSION_TIMEOUT_MS = 10_000;

const PROGRAMS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  ...['/Applications', `${homedir()}/Applications`].flatMap((folder) =>
    ['Google Chrome', 'Chromium'].map((name) => `${folder}/${name}.app/Contents/MacOS/${name}`),
  ),
];

/** The files that have run, each with its time of change. */
const proven = new Set<string>();

/** Being there is not enough: Ubuntu's chromium-browser is a stub until its snap is installed. */
async function runs(path: string): Promise<boolean> {
  try {
    const file = `${path} ${(await stat(path)).mtimeMs}`;
    if (!proven.has(file)) await promisify(execFile)(path, ['--version'], { timeout: VERSION_TIMEOUT_MS });
    proven.add(file);
    return true;
  } catch {
    return false;
  }
}

export async function findBrowser(named?: string): Promise<string | undefined> {
  for (const name of named ? [named] : PROGRAMS) {
    const path = await which(name, { nothrow: true });
    if (path && (await runs(path))) return path;
  }
  return undefined;
}
