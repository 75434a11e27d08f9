import { launch } from './launch.js';
import { listProcesses, signalAll, type RunningProcess } from './processes.js';
import { ensureRecord, readRecord, type ServerRecord } from './record.js';
import type { Server, Service } from './server.js';
import { until } from './until.js';

/** Time for PostgreSQL's last checkpoint. Killing it after that costs only a recovery at the next start. */
const SHUTDOWN_TIMEOUT_MS = 15_000;
/** Only a process stuck in disk I/O outlasts SIGKILL for this long. */
const KILL_TIMEOUT_MS = 10_000;

/** Adopts the server that runs from `dir`, or clears away what is left of it and starts it. */
export async function start(server: Server, dir: string): Promise<Service> {
  const record = ensureRecord(dir, server.name);
  let running = adoptable(server, dir, record);
  if (!running) {
    await stop(server, dir);
    running = await launch(dir, server.name, await server.prepare(dir, record));
  }
  return { url: server.url(record, running.port), pid: running.pid, stop: () => stop(server, dir) };
}

export async function stop(server: Server, dir: string): Promise<void> {
  const record = readRecord(dir, server.name);
  if (!record) return;

  const main = (): RunningProcess[] => processesOf(server, record, 'main');
  // To PostgreSQL, SIGINT means "do not wait for clients to leave".
  signalAll(main(), 'SIGINT');
  await until(() => main().length === 0, SHUTDOWN_TIMEOUT_MS);

  // A busy backend outlives a killed PostgreSQL, and keeps a new one from starting.
  const killRest = (): boolean => {
    const rest = processesOf(server, record);
    signalAll(rest, 'SIGKILL');
    return rest.length === 0;
  };
  if (!(await until(killRest, KILL_TIMEOUT_MS))) {
    const pids = processesOf(server, record).map(({ pid }) => pid);
    throw new Error(
      `${server.name} (pid ${pids.join(', ')}) survives SIGKILL. Check the disk that holds ${dir}.`,
    );
  }
}

function adoptable(server: Server, dir: string, record: ServerRecord): ServerRecord['launch'] {
  const last = record.launch;
  const alive = last?.ready && processesOf(server, record, 'main').some(({ pid }) => pid === last.pid);
  return alive && !server.isStopping?.(dir, record) ? last : undefined;
}

function processesOf(server: Server, record: ServerRecord, only?: 'main'): RunningProcess[] {
  return listProcesses().filter((candidate) => {
    // Any user can copy a title.
    if (record.launch && candidate.uid !== record.launch.uid) return false;
    const role = server.roleOf(candidate, record);
    return only ? role === only : role !== undefined;
  });
}
