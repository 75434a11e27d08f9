import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { programName, PS_STABLE_ENV } from '#identity';
import type { Profile } from '#tools';

const PS_TIMEOUT_MS = 5000;

export interface AgentProcess {
  pid: number;
  /** Tells a recycled pid from its earlier holder. */
  startedAt: string;
}

interface ProcessRow extends AgentProcess {
  ppid: number;
  /** It is running, and its process group has the terminal. */
  hasTerminal: boolean;
  isZombie: boolean;
  commandLine: string;
}

async function readProcesses(...selection: string[]): Promise<ProcessRow[]> {
  const columns = ['pid', 'ppid', 'stat', 'lstart', 'args'].flatMap((name) => ['-o', `${name}=`]);
  const options = {
    env: { PATH: process.env.PATH, ...PS_STABLE_ENV },
    timeout: PS_TIMEOUT_MS,
    maxBuffer: Infinity,
  };
  const { stdout } = await promisify(execFile)('ps', [...selection, '-ww', ...columns], options).catch(
    (error: { code?: unknown; stderr?: string }) => {
      // This is how `ps` says that no process matched.
      if (error.code === 1 && !error.stderr) return { stdout: '' };
      throw error;
    },
  );
  const rows = stdout.matchAll(/^ *(\d+) +(\d+) +(\S+) +(\w+ +\w+ +\d+ +[\d:]+ +\d{4}) +(\S.*)$/gm);
  return [...rows].map(([, pid, ppid, stat = '', startedAt = '', commandLine = '']) => ({
    pid: Number(pid),
    ppid: Number(ppid),
    hasTerminal: stat.includes('+') && !/^[Tt]/.test(stat),
    isZombie: stat.startsWith('Z'),
    startedAt,
    commandLine,
  }));
}

/** The agent nearest to the pane's first process that has the terminal. */
export async function findAgent(
  panePid: number,
  profiles: readonly Profile[],
): Promise<{ profile: Profile; agent: AgentProcess } | null> {
  const all = await readProcesses('-A');
  const tree = all.filter(({ pid }) => pid === panePid);
  for (const { pid, startedAt, commandLine, hasTerminal } of tree) {
    const profile = profiles.find(({ processNames }) => processNames.includes(programName(commandLine)));
    if (profile && hasTerminal) return { profile, agent: { pid, startedAt } };
    tree.push(...all.filter(({ ppid }) => ppid === pid));
  }
  return null;
}

export async function whereIs(agent: AgentProcess): Promise<'foreground' | 'background' | 'gone'> {
  const [row] = await readProcesses('-p', String(agent.pid));
  if (row?.startedAt !== agent.startedAt || row.isZombie) return 'gone';
  return row.hasTerminal ? 'foreground' : 'background';
}
