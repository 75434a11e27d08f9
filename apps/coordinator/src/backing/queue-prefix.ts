/**
 * For the coordinator's own BullMQ queues. No machine's ACL user reaches this prefix, and installations that
 * share a Redis differ in their database.
 */
export function queuePrefix(databaseUrl: string): string {
  return `muster-coordinator:${URL.parse(databaseUrl)?.pathname.slice(1) ?? ''}`;
}
