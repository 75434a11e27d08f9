import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { serverEnv } from './account.js';
import { serverPort } from './ports.js';
import { ensureRecord, readIfPresent, writeRecord, type ServerName, type ServerRecord } from './record.js';
import type { Launcher } from './server.js';
import { until } from './until.js';

/** Long enough for PostgreSQL to replay its log after a crash, on a slow disk. */
const READY_TIMEOUT_MS = 120_000;
/** Another program can take a port between our check and the server's bind, but not many times running. */
const PORT_ATTEMPTS = 5;
const LOG_LINES_SHOWN = 10;

type Launch = NonNullable<ServerRecord['launch']>;

/** Starts a detached server, and returns once it accepts connections. */
export async function launch(dir: string, name: ServerName, launcher: Launcher): Promise<Launch> {
  const record = ensureRecord(dir, name);
  const logPath = join(dir, `${name}.log`);
  const readLog = (): string => readIfPresent(logPath) ?? '';
  // The log of the last run says why it died.
  if (existsSync(logPath)) renameSync(logPath, `${logPath}.previous`);

  for (let attempt = 1; ; attempt++) {
    const port = await serverPort(attempt === 1 ? record.launch?.port : undefined);
    const child = spawnDetached(launcher, port, logPath);
    if (child.pid === undefined) throw await spawnFailure(child, launcher);
    const started = { pid: child.pid, uid: launcher.account?.uid ?? process.getuid!(), port, ready: false };
    writeRecord(dir, name, { ...record, launch: started });

    const exited = (): boolean => child.exitCode !== null || child.signalCode !== null;
    const settled = await until(() => exited() || launcher.readyLine.test(readLog()), READY_TIMEOUT_MS);
    if (settled && !exited()) {
      const ready = { ...started, ready: true };
      writeRecord(dir, name, { ...record, launch: ready });
      return ready;
    }
    child.kill('SIGKILL');
    const log = readLog();
    if (attempt < PORT_ATTEMPTS && /Address (already )?in use/.test(log)) continue;
    const problem = settled ? 'exited while starting' : `was not ready after ${READY_TIMEOUT_MS / 1000} s`;
    const lastLines = log.trimEnd().split('\n').slice(-LOG_LINES_SHOWN).join('\n');
    throw new Error(`${name} ${problem}. The end of ${logPath}:\n${lastLines}`);
  }
}

function spawnDetached(launcher: Launcher, port: number, logPath: string): ChildProcess {
  const { args, stdinFile = '/dev/null' } = launcher.command(port);
  // Open files reach a server whose account may not enter their folder.
  const input = openSync(stdinFile, 'r');
  const log = openSync(logPath, 'w', 0o600);
  try {
    const child = spawn(launcher.program, args, {
      ...launcher.account,
      cwd: '/',
      env: serverEnv(),
      detached: true,
      stdio: [input, log, log],
    });
    child.unref();
    return child;
  } finally {
    closeSync(input);
    closeSync(log);
  }
}

async function spawnFailure(child: ChildProcess, { program, account }: Launcher): Promise<Error> {
  const [cause] = (await once(child, 'error')) as [Error];
  const fix = account ? ` Install it where the account with uid ${account.uid} can run it.` : '';
  return new Error(`Cannot run ${program} (${cause.message}).${fix}`, { cause });
}
