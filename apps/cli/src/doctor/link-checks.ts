import { allNamed } from '#client';
import which from 'which';
import { musterHome, musterVersion, reachSocket, readProfileFiles, workerLock } from '#home';
import type { Machine } from '#protocol';
import { readCatalogue, type Profile } from '#tools';
import { connect, localMachine } from '../connect.js';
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

async function checkWorker(machines: Machine[]): Promise<Check[]> {
  const name = 'worker';
  const machine = machines.find(({ id }) => id === localMachine()?.id);
  if (!machine) {
    const fix = 'To run agents here, run `muster worker --join URL --token TOKEN`.';
    return [{ name, state: 'warn', detail: 'this machine has not joined that coordinator', fix }];
  }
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
  const notices = machine.notices.map(({ level, text }): Check => ({
    name: 'notice',
    state: level === 'info' ? 'ok' : 'warn',
    detail: text,
  }));
  return [...checks, ...faults, ...notices, ...profiles.map((profile) => checkTool(profile, machine))];
}

/** The login, the coordinator, and this machine's worker as the coordinator sees it. */
export async function checkLink(): Promise<Check[]> {
  const checks: Check[] = [];
  try {
    const client = connect();
    const { version } = await client.ready();
    const detail = `${client.endpoint.url}, version ${version}`;
    checks.push(
      version === musterVersion()
        ? { name: 'coordinator', state: 'ok', detail }
        : {
            name: 'coordinator',
            state: 'warn',
            detail,
            fix: `This command is version ${musterVersion()}. Run the same on both.`,
          },
    );
    const user = await client.me();
    checks.push({ name: 'login', state: 'ok', detail: `${user.name} (${user.role})` });
    checks.push(...(await checkWorker(await allNamed((page) => client.machines(page)))));
  } catch (error) {
    const [detail = '', ...fix] = (error as Error).message.split(/(?<=\.) /);
    checks.push({
      name: checks.length === 0 ? 'coordinator' : 'login',
      state: 'fail',
      detail,
      fix: fix.join(' '),
    });
  }
  return checks;
}
