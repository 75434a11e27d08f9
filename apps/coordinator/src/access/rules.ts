import { ACCESS_LEVELS, Refusal, type AccessLevel, type Role, type User } from '#protocol';

const ROLES: Role[] = ['viewer', 'member', 'admin'];

export function hasRole(user: User, least: Role): boolean {
  return ROLES.indexOf(user.role) >= ROLES.indexOf(least);
}

interface Guarded {
  name: string;
  ownerId: string;
  machineOwnerId: string;
  grants: Record<string, AccessLevel>;
}

/** Whether the user decides who else gets into the session. */
export function governs(user: User, session: Guarded): boolean {
  return user.role === 'admin' || user.id === session.ownerId || user.id === session.machineOwnerId;
}

export function hasAccess(user: User, session: Guarded, needed: AccessLevel): boolean {
  const level = governs(user, session) ? 'control' : (session.grants[user.id] ?? 'none');
  const ceiling = user.role === 'viewer' ? 'view' : 'control';
  return [level, ceiling].every(
    (held) => ACCESS_LEVELS.indexOf(held as AccessLevel) >= ACCESS_LEVELS.indexOf(needed),
  );
}

export function requireAccess(user: User, session: Guarded, needed: AccessLevel): void {
  if (hasAccess(user, session, needed)) return;
  throw new Refusal(
    'E_FORBIDDEN',
    `This needs ${needed} access to the session ${session.name}.`,
    `Ask its owner to run \`muster grant ${user.name} ${needed} -s ${session.name}\`.`,
  );
}

/** Starting an agent is running code as the worker's user, so even an admin needs the machine to be shared. */
export function mayStartOn(user: User, machine: { ownerId: string; shared: boolean }): boolean {
  return hasRole(user, 'member') && (machine.shared || machine.ownerId === user.id);
}
