/**
 * A shell command that appends a hook's payload to a file, as a line of its own even after a hook that was
 * killed halfway. Hooks run side by side and a shell writes a long line in pieces, so `dd` makes one write of it.
 * It never fails, because the status of a failed redirection is 2, which blocks the prompt.
 */
export function appendPayloadTo(path: string): string {
  return `{ printf '\\n%s\\n' "$(cat)" | dd obs=1048576 >> '${path.replaceAll("'", `'\\''`)}'; } 2>/dev/null || true`;
}

/** Hooks in the shape that Claude Code and Qwen Code share, with one command on each. */
export function commandHooks(names: string[], command: string): Record<string, object[]> {
  return Object.fromEntries(names.map((name) => [name, [{ hooks: [{ type: 'command', command }] }]]));
}

/** The source of `append(record)`, for a plugin that runs inside the agent and must never break it. */
export function appendSource(path: string): string {
  return `import { appendFileSync } from 'node:fs';

function append(record) {
  try {
    appendFileSync(${JSON.stringify(path)}, JSON.stringify(record) + '\\n');
  } catch {}
}
`;
}
