import { MusterClient, request } from '#client';
import which from 'which';
import { musterHome, musterVersion, reachSocket, readProfileFiles, workerLock, type Membership } from '#home';
import { LinkPath, newId, WORKER_HEADER, type Machine } from '#protocol';
import { readCatalogue, type Profile } from '#tools';
import { connect, hasLogin, localMachine } from '../connect.js';
import type { Check } from './check.js';

function checkTool({ id, command }: Profile, machine: Machine): Check {
  const name = `tool ${id}`;
  if (machine.tools.includes(id))
    return { name, state: 'ok', detail: `offered, version ${machine.toolVersions[id] ?? 'unknown'}` };
  const path = which.sync(command, { nothrow: true });
  return path
    ? {
        name,
        state: 'warn',
        detail: "in your PATH, but not in the worker's",
        fix: `Restart the worker with --tool-path ${id}=${path}`,
      }
    : {
        name,
        state: 'warn',
        detail: 'not offered',
        fix: `Install ${command}, or restart the worker with --tool-path ${id}=PATH`,
      };
}

async function checkWorker(machine: Machine): Promise<Check[]> {
  const name = 'worker';
  if (!machine.online) {
    const process = await reachSocket(workerLock(musterHome()));
    process?.destroy();
    const fix = process ? 'See its log for why it cannot connect.' : 'Run `muster worker`, or `muster up`.';
    return [{ name, state: 'fail', detail: `${machine.name} is offline`, fix }];
  }

  const checks: Check[] = [
    { name, state: 'ok', detail: `${machine.name} is online, with the roots ${machine.roots.join(', ')}` },
  ];
  if (machine.setAside > 0) {
    const detail = `the coordinator set aside ${machine.setAside} records from this worker`;
    checks.push({
      name: 'uplink',
      state: 'warn',
      detail,
      fix: 'Run the same version of Muster on both. Their logs give each reason.',
    });
  }
  const { profiles } = readCatalogue(readProfileFiles(musterHome()));
  const faults = machine.faults.map((detail): Check => ({
    name: 'fault',
    state: 'fail',
    detail,
    fix: 'Correct it. The worker needs no restart.',
  }));
  const notices = machine.notices.map(({ level, text, url }): Check => ({
    name: 'notice',
    state: level === 'info' ? 'ok' : 'warn',
    detail: url ? `${text} ${url}` : text,
  }));
  return [...checks, ...faults, ...notices, ...profiles.map((profile) => checkTool(profile, machine))];
}

/** An error's first sentence is what is wrong, and the rest is the fix. */
function failed(name: string, error: unknown): Check {
  const [detail = '', ...fix] = (error as Error).message.split(/(?<=\.) /);
  return { name, state: 'fail', detail, fix: fix.join(' ') };
}

async function checkCoordinator(client: MusterClient): Promise<Check> {
  const { version } = await client.ready();
  const found = { name: 'coordinator', detail: `${client.endpoint.url}, version ${version}` };
  return version === musterVersion()
    ? { ...found, state: 'ok' }
    : { ...found, state: 'warn', fix: `This command is version ${musterVersion()}. Run the same on both.` };
}

async function checkLogin(): Promise<Check> {
  const { name, role } = await connect().me();
  return { name: 'login', state: 'ok', detail: `${name} (${role})` };
}

/** It asks with the machine's own key, since a shared machine must hold no person's login. */
async function checkMachine(joined: Membership | null): Promise<Check[]> {
  if (!joined) {
    const fix = 'To run agents here, run `muster worker --join URL --token TOKEN`.';
    return [{ name: 'worker', state: 'warn', detail: 'this machine has not joined a coordinator', fix }];
  }
  const endpoint = { url: joined.url, token: joined.key, headers: { [WORKER_HEADER]: newId('worker') } };
  return request<Machine>(endpoint, 'GET', LinkPath.MACHINE).then(checkWorker, (error) => [
    failed('worker', error),
  ]);
}

/** The coordinator, the login, and this machine's worker as its coordinator sees it. */
export async function checkLink(): Promise<Check[]> {
  const joined = localMachine();
  const isWorkerOnly = joined && !hasLogin();
  try {
    const coordinator = await checkCoordinator(
      isWorkerOnly ? new MusterClient({ url: joined.url }) : connect(),
    );
    const login = isWorkerOnly ? [] : [await checkLogin().catch((error) => failed('login', error))];
    return [coordinator, ...login, ...(await checkMachine(joined))];
  } catch (error) {
    return [failed('coordinator', error)];
  }
}
