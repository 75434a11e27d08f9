/**
 * Programs that hold exactly one agent session for life. Never list one that hosts several agents (an IDE,
 * opencode's server), or whose name other software shares (goose): those give each agent a MUSTER_AGENT_ID.
 */
export const KNOWN_HARNESSES = names('claude codex aider gemini kimi cursor-agent amp');

/** These live only as long as the command they wrap. */
export const ANCESTOR_WRAPPERS = names(
  'env timeout gtimeout nohup nice time xargs stdbuf sudo doas ' +
    'npm npm-cli npx npx-cli pnpm pnpx yarn bunx corepack mise muster',
);

export const INIT_PROCESSES = names('launchd systemd init');

export const OWNER_PROCESS_SHELLS = names('sh bash zsh dash fish ksh tcsh csh pwsh powershell nu xonsh');

/** These exit with the command, so they cannot own a lock. */
export const PPID_CHAIN_LAUNCHERS = names(
  'node npm npx pnpm pnpx yarn bun bunx tsx corepack mise env muster',
);

/** Programs that are named after the script they run. */
export const RUNTIME = /^(node|nodejs|bun|deno|ruby|java|php|perl|(python|pypy)(\d[\d.]*[a-z]*)?)$/;

/** How many ancestors the identity walk reads. */
export const PPID_CHAIN_MAX_DEPTH = 12;

/** How many ancestors the owner walk reads. */
export const OWNER_PROCESS_MAX_DEPTH = 8;

function names(list: string): ReadonlySet<string> {
  return new Set(list.split(' '));
}
