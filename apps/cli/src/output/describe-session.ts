import type { Choice, Session } from '#protocol';
import { age, indent, table } from './layout.js';

function statusOf({ status, outcome, offline }: Session): string {
  if (status === 'ended') return `ended (${outcome})`;
  return offline ? `${status} (machine offline)` : status;
}

export function describeChoice({ title, body, options }: Choice): string {
  const listed = options.map(({ id, label, detail }) => `${id}. ${label}${detail ? ` (${detail})` : ''}`);
  return [title, ...[body, listed.join('\n')].filter(Boolean).map(indent)].join('\n');
}

/** What a session that cannot go on needs from a person. */
export function describeNeed({ name, status, choice, detail }: Session): string {
  if (choice) {
    const command = `muster answer OPTION -s ${name} --choice ${choice.id}`;
    return `${name} is waiting for an answer.\n\n${describeChoice(choice)}\n\nAnswer with: ${command}`;
  }
  const trouble =
    status === 'limited' ? `has reached a usage limit${detail ? ` (${detail})` : ''}` : 'needs a person';
  return `${name} is ${status}, and ${trouble}. See \`muster capture -s ${name}\`, or take over with \`muster attach -s ${name}\`.`;
}

export function describeSession(session: Session): string {
  const fields = {
    name: session.name,
    id: session.id,
    status: statusOf(session),
    detail: session.detail,
    background: session.background,
    tool: session.tool,
    mode: session.mode === 'unknown' ? null : session.mode,
    machine: session.machine,
    owner: session.owner,
    workspace: session.workspace,
    branch: session.branch,
    'open turns': session.openTurns > 0 ? String(session.openTurns) : null,
  };
  const rows = Object.entries(fields).flatMap(([field, value]) => (value ? [[field, value]] : []));
  return table(null, rows) + (session.choice ? `\n\n${describeNeed(session)}` : '');
}

export function describeSessions(sessions: Session[]): string {
  return table(
    ['NAME', 'STATUS', 'TOOL', 'MACHINE', 'OWNER', 'AGE', 'WORKSPACE'],
    sessions.map((each) => [
      each.name,
      statusOf(each),
      each.tool,
      each.machine,
      each.owner,
      age(each.createdAt),
      each.workspace ?? '',
    ]),
  );
}
