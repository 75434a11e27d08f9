import type { Activity, Choice, Session } from '#protocol';
import { needsPerson } from '#protocol/plain';
import { age, describeArmed, describeBudget, describeHandoff, describeUsage } from '#timeline/words';
import { excerpt, indent, table } from './layout.js';
import type { Listing } from './print-list.js';

function statusOf({ status, outcome, offline }: Session): string {
  if (status === 'ended') return `ended (${outcome})`;
  return offline ? `${status} (machine offline)` : status;
}

export function describeChoice({ title, body, options, recommended }: Omit<Choice, 'id'>): string {
  const listed = options.map(({ id, label, detail, default: isTicked }) => {
    const mark = isTicked || id === recommended ? ' [recommended]' : '';
    return `${id}. ${label}${detail ? ` (${detail})` : ''}${mark}`;
  });
  return [title, ...[body, listed.join('\n')].filter(Boolean).map(indent)].join('\n');
}

/** What a session that cannot go on needs from a person. */
export function describeNeed({ name, status, choice, detail, resetsAt, screen }: Session): string {
  if (choice) {
    const { id, multi, file, autoAcceptAt } = choice;
    return [
      `${name} is waiting for an answer.\n\n${describeChoice(choice)}\n`,
      file && `Read ${file} with: muster show --file -s ${name}`,
      autoAcceptAt && `Autopilot answers at ${new Date(autoAcceptAt).toLocaleTimeString()}.`,
      `Answer with: muster answer OPTION${multi ? '…' : ''} -s ${name} --choice ${id}`,
    ]
      .filter(Boolean)
      .join('\n');
  }
  if (status === 'limited') {
    const until = resetsAt ? ` until ${new Date(resetsAt).toLocaleString()}` : '';
    return `${name} has reached a usage limit${until}: ${detail}\nIf it is over, run \`muster resume -s ${name}\`.`;
  }
  const shown = screen ? `\n\n${indent(screen.replace(/^\n+/, ''))}\n` : '';
  return `${name} shows a screen that no rule knows${detail ? ` (${detail})` : ''}.${shown}\nUse \`muster keys\`, or take over with \`muster attach -s ${name}\`.`;
}

export function describeSession(session: Session): string {
  const handoff = session.worktree || session.pr ? session.handoff && describeHandoff(session.handoff) : null;
  const fields = {
    name: session.name,
    label: session.label,
    task: session.intent,
    id: session.id,
    status: statusOf(session),
    detail: session.detail,
    background: session.background,
    step: session.activity,
    tool: session.tool,
    model: session.model,
    link: session.sessionLink,
    mode: session.mode === 'unknown' ? null : session.mode,
    'going to': session.modeTarget,
    machine: session.machine,
    owner: session.owner,
    workspace: session.workspace,
    branch: session.branch,
    armed: session.armed?.push ? describeArmed(session.armed) : null,
    ready: session.readyForMerge ? 'for merge, says the agent' : null,
    handoff,
    'pull request': session.pr && !handoff?.includes(session.pr.url) ? session.pr.url : null,
    preview: session.preview?.url,
    usage: session.usage && describeUsage(session.usage),
    caps: session.budget && describeBudget(session.budget),
    autopilot: session.autopilot ? 'on' : null,
    'open turns': session.openTurns > 0 ? String(session.openTurns) : null,
  };
  const rows = Object.entries(fields).flatMap(([field, value]) => (value ? [[field, value]] : []));
  return table(null, rows) + (session.choice || needsPerson(session) ? `\n\n${describeNeed(session)}` : '');
}

export const SESSION_LIST: Listing<Session> = {
  header: ['NAME', 'STATUS', 'TOOL', 'MACHINE', 'OWNER', 'AGE', 'WHERE', 'TASK'],
  row: (each) => [
    each.label ? `${each.name} (${each.label})` : each.name,
    statusOf(each),
    each.tool,
    each.machine ?? '',
    each.owner,
    age(each.createdAt),
    each.pr?.url ?? (each.worktree ? each.branch : each.workspace) ?? '',
    excerpt(each.intent ?? '', 40),
  ],
  none: 'No sessions. `muster start --tool demo` starts one, and `muster ls --all` lists ended ones too.',
};

const STEPS: Partial<Record<Activity, string>> = {
  answer: 'A question is open, and autopilot is about to answer it',
  check: "Running the project's check",
  'follow-up': 'Waiting for the follow-up session',
  handoff: 'Handing off',
  preview: 'Starting the preview',
};

/** What a command that waits for the session is waiting for. */
export function describeStep(session: Session): string {
  const { name, activity, detail } = session;
  return (activity && STEPS[activity]) ?? `${name} is ${statusOf(session)}${detail ? `: ${detail}` : ''}`;
}

/** Where an action has left the session. */
export function describeOutcome(session: Session): string {
  return needsPerson(session) ? describeNeed(session) : `${session.name} is ${statusOf(session)}.`;
}
