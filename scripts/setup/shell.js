import { spawnSync } from 'node:child_process';

// Everything goes to stderr, because stdout belongs to the command that runs after the set-up.

export function say(message) {
  process.stderr.write(`${message}\n`);
}

export function fail(message) {
  say(message);
  process.exit(1);
}

/** Whether the command succeeded. It gets no stdin, which also belongs to the next command. */
export function run([program, ...args]) {
  const { status, error } = spawnSync(program, args, { stdio: ['ignore', 2, 2] });
  if (error) say(`Cannot run ${program}: ${error.message}`);
  return status === 0;
}
