import { availableParallelism, loadavg } from 'node:os';
import { midSendKills } from './checks.js';
import { KINDS, PHASES } from './plan.js';
import { recoveryMs } from './timing.js';

const PROBLEMS_SHOWN = 6;

const seconds = (ms) => (Number.isFinite(ms) ? `${(ms / 1000).toFixed(2)} s` : 'never');
const row = (first, ...rest) => first.padEnd(24) + rest.map((cell) => String(cell).padStart(9)).join('');

export function describeRun(facts) {
  const { prompts, faults, sessions, retries, streams } = facts;
  const states = sessions.flatMap(({ turns }) => turns.map(({ state }) => state));
  const outcomes = [...new Set(states)].map(
    (state) => `${states.filter((each) => each === state).length} ${state}`,
  );
  const phases = PHASES.map((phase) => `${midSendKills(faults, phase)} ${phase}`);
  const recoveries = KINDS.flatMap((kind) => {
    const times = faults
      .filter((fault) => fault.kind === kind)
      .map((fault) => recoveryMs(facts, fault))
      .sort((a, b) => a - b);
    return times.length > 0
      ? row(kind, times.length, seconds(times[times.length >> 1]), seconds(times.at(-1)))
      : [];
  });
  return [
    `${prompts.length} prompts to ${sessions.length} sessions: ${outcomes.join(', ')}`,
    `${faults.length} faults; ${midSendKills(faults)} kills cut a send short (${phases.join(', ')})`,
    `The client repeated ${retries} requests, and its stream connected ${streams} times`,
    `Load average ${loadavg()[1].toFixed(1)} on ${availableParallelism()} cores`,
    '',
    row('Recovery to work flowing', 'faults', 'median', 'worst'),
    ...recoveries,
  ].join('\n');
}

export function describeResult({ name, problems }) {
  const more = problems.length - PROBLEMS_SHOWN;
  const shown = [...problems.slice(0, PROBLEMS_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])];
  return [`${problems.length > 0 ? 'FAIL' : 'ok  '} ${name}`, ...shown].join('\n       ');
}
