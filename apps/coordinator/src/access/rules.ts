import { ACCESS_LEVELS, Refusal, type AccessLevel, type Role, type User } from '#protocol';

const ROLES: Role[] = ['viewer', 'member', 'admin'];

export function hasRole(user: Pick<User, 'role'>, least: Role): boolean {
  return ROLES.indexOf(user.role) >= ROLES.indexOf(least);
}

/** An agent counts apart from its owner, and its credential goes with its session. */
export function callerId(user: User): string {
  return user.agent?.sessionId ?? user.id;
}

export interface Guarded {
  id: string;
  name: string;
  ownerId: string;
  parentId: string | null;
  machineOwnerId: string | null;
  grants: Record<string, AccessLevel>;
}

/** Whether the user decides who else gets into the session. */
function governs(user: User, session: Guarded): boolean {
  return (
    !user.agent &&
    (user.role === 'admin' || user.id === session.ownerId || user.id === session.machineOwnerId)
  );
}

export function requireGoverns(user: User, session: Guarded & { ownerName: string }, does: string): void {
  if (governs(user, session)) return;
  throw new Refusal('E_FORBIDDEN', `Only its owner ${does} ${session.name}.`, `Ask ${session.ownerName}.`);
}

/** An agent has none of its owner's access. It sees its own session, and prompts those that it started. */
function levelOf(user: User, session: Guarded): AccessLevel {
  if (!user.agent) return governs(user, session) ? 'control' : (session.grants[user.id] ?? 'none');
  if (session.parentId === user.agent.sessionId) return 'prompt';
  return session.id === user.agent.sessionId ? 'view' : 'none';
}

/** A viewer only views, whatever they are granted. */
export function accessOf(user: User, session: Guarded): AccessLevel {
  const level = levelOf(user, session);
  return user.role === 'viewer' && level !== 'none' ? 'view' : level;
}

export function hasAccess(user: User, session: Guarded, needed: AccessLevel): boolean {
  return ACCESS_LEVELS.indexOf(accessOf(user, session)) >= ACCESS_LEVELS.indexOf(needed);
}

export function requireAccess(user: User, session: Guarded, needed: AccessLevel): void {
  if (hasAccess(user, session, needed)) return;
  throw new Refusal(
    'E_FORBIDDEN',
    `This needs ${needed} access to the session ${session.name}.`,
    user.agent
      ? 'An agent can only prompt the sessions that it started.'
      : `Ask its owner to run \`muster grant ${user.name} ${needed} -s ${session.name}\`.`,
  );
}

interface Ownable {
  name: string;
  ownerId: string;
  ownerName: string;
  shared: boolean;
}

/** Starting an agent is running code as the worker's user, so even an admin needs the machine to be shared. */
export function mayStartOn(user: Pick<User, 'id' | 'role'>, machine: Ownable): boolean {
  return hasRole(user, 'member') && (machine.shared || machine.ownerId === user.id);
}

export function requireStartOn(user: User, machine: Ownable): void {
  if (mayStartOn(user, machine)) return;
  throw new Refusal(
    'E_FORBIDDEN',
    `The machine ${machine.name} belongs to ${machine.ownerName} and is not shared.`,
    'Use a machine of your own, or ask them to run its worker with --share.',
  );
}
