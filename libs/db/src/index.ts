export * from './database.js';
export * from './errors.js';
export * from './migrate.js';
export { Prisma } from './generated/client.js';
export type * as Row from './generated/client.js';
