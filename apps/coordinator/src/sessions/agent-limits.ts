import type { Database } from '#db';
import { Refusal, type StartSession, type User } from '#protocol';

/** A child may have children, and they may not. */
const MOST_DEPTH = 2;
const MOST_CHILDREN = 10;

/** What an agent may ask of a session that it starts. The worker sees to its mode. */
export async function checkChild(
  db: Database,
  agent: NonNullable<User['agent']>,
  request: StartSession,
  machineId: string,
): Promise<void> {
  const forbid = (what: string, fix: string): Refusal =>
    new Refusal('E_FORBIDDEN', `An agent may not ${what}.`, fix);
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
