import type { Database } from '#db';
import { Refusal, type StartSession, type User } from '#protocol';
import { armedFor } from '#timeline';
import { rulesOf } from './run.js';
import type { SessionRow } from './session-row.js';

/** A child may have children, and they may not. */
const MOST_DEPTH = 2;
const MOST_CHILDREN = 10;

function forbid(what: string, fix: string): Refusal {
  return new Refusal('E_FORBIDDEN', `An agent may not ${what}.`, fix);
}

/** A child is under its parent's rules and caps, and hands off no further than its parent would. */
export function underParent<Request extends StartSession>(
  request: Request,
  { run, meta }: SessionRow,
): Request {
  const { handoff = 'none', cloud, rules } = request;
  const wanted = armedFor(cloud && handoff === 'none' ? 'push' : handoff);
  if ((['push', 'pr', 'merge'] as const).some((step) => wanted[step] && !meta.handoff?.[step]))
    throw forbid(
      'have a child hand off further than its own session does',
      'Leave out --push, --pr, --merge and --cloud.',
    );
  if (rules?.allow.length) throw forbid('set allow rules', 'Leave out --allow.');

  const { allow, deny } = rulesOf(run);
  const budget = { ...request.budget };
  for (const [cap, most] of Object.entries(run.budget ?? {}) as [keyof typeof budget, number][])
    budget[cap] = Math.min(budget[cap] ?? most, most);
  deny.push(...(rules?.deny ?? []));
  return { ...request, handoff, budget, rules: allow.length + deny.length > 0 ? { allow, deny } : undefined };
}

/** What an agent may ask of a session that it starts. The worker sees to its mode. */
export async function checkChild(
  db: Database,
  agent: NonNullable<User['agent']>,
  request: StartSession,
  machineId: string,
): Promise<void> {
  if (Object.keys(request.env).length > 0 || request.args.length > 0)
    throw forbid('pass variables or tool arguments', 'Leave them out.');
  if (machineId !== agent.machineId)
    throw forbid('start a session on another machine', 'Leave out --machine.');

  let depth = 0;
  for (let id: string | null | undefined = agent.sessionId; id; depth++) {
    id = (await db.session.findUnique({ where: { id }, select: { parentId: true } }))?.parentId as
      string | null;
  }
  if (depth > MOST_DEPTH)
    throw forbid(
      `start a session more than ${MOST_DEPTH} levels under a person's`,
      'Do the work in this session.',
    );
  if (
    (await db.session.count({ where: { parentId: agent.sessionId, liveName: { not: null } } })) >=
    MOST_CHILDREN
  ) {
    throw new Refusal(
      'E_TOO_MANY',
      `This agent has ${MOST_CHILDREN} child sessions, which is the limit.`,
      'Finish some first.',
    );
  }
}
