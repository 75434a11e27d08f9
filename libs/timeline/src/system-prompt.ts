import type { Armed } from '#protocol';

export interface PromptFacts {
  /** The tool has no event channel, so Muster cannot read fenced blocks in its replies. */
  needsCommand: boolean;
  /** Set where the session has a worktree of its own. */
  armed?: Armed;
  instructions?: string;
}

const FENCE = '```';

const BY_FENCE = `To tell Muster something, put a fenced block in the final message of your turn, at the start of a line, \
with one of the tags below. A tag does nothing inside another code block.`;

const BY_COMMAND = `To tell Muster something, run \`muster signal TAG\` with the body on stdin. Each block below shows a \
tag and its body.`;

const SIGNALS = `Name the session once you know what it is about:
${FENCE}set-session-name
fix-login-redirect
${FENCE}

Ask a question only when you cannot go on without the answer, then end your turn. The answer is your next prompt. Add \
"multi": true for a checklist, "file" for a markdown file to approve, and "stop": true on an option that ends the session:
${FENCE}await-choices
{"title": "Which database?", "options": [{"label": "Postgres", "detail": "Already deployed"}, {"label": "SQLite"}], "recommended": "Postgres"}
${FENCE}

Show a plan or a report without waiting. The same heading replaces the earlier one:
${FENCE}show-markdown
# Plan
1. The first step
${FENCE}

Report something that only the user can fix. The first line is the headline:
${FENCE}error
The staging token has expired
Renew it, then ask me to go on.
${FENCE}`;

const HANDOFF_SIGNALS = `Word the pull request. The first line is its title, of at most 100 characters:
${FENCE}open-pr
Fix the login redirect
What changed, and why.
${FENCE}

Say that the work is complete and checked. Say it again in any later turn, or it no longer holds:
${FENCE}ready-for-merge
${FENCE}`;

function workspaceWords({ push, pr, merge }: Armed): string {
  const then = merge
    ? 'opens a pull request, and merges it if you have signalled ready-for-merge and its checks pass'
    : pr
      ? 'and opens a draft pull request'
      : 'and opens no pull request';
  const ending = push ? `When the session is finished, Muster commits what is left, pushes, ${then}. ` : '';
  return `You are in a git worktree and on a branch that were made for this session. Stay on that branch. ${ending}Do not push \
or open a pull request unless you are asked to. List work that remains in TODO_<session name>.agent.md: an open entry \
there withholds a merge.`;
}

/** What every agent is told, beside its tool's own instructions. */
export function systemPrompt({ needsCommand, armed, instructions }: PromptFacts): string {
  return [
    '# Muster',
    'You are running under Muster. People follow this session from a timeline, and may not be watching your terminal.',
    needsCommand ? BY_COMMAND : BY_FENCE,
    SIGNALS,
    ...(armed ? [HANDOFF_SIGNALS, workspaceWords(armed)] : []),
    ...(instructions?.trim() ? ["# The project's instructions", instructions.trim()] : []),
  ].join('\n\n');
}
