import pg from 'pg';
import { Prisma } from './generated/client.js';

/** The SQLSTATE of an error, whether it came through Prisma or straight from the driver. */
function sqlState(error: unknown): string {
  if (error instanceof pg.DatabaseError) return error.code ?? '';
  if (!(error instanceof Prisma.PrismaClientKnownRequestError)) return '';
  const meta = error.meta as { driverAdapterError?: { cause?: { originalCode?: string } } } | undefined;
  return meta?.driverAdapterError?.cause?.originalCode ?? '';
}

export function isUniqueViolation(error: unknown): boolean {
  return sqlState(error) === '23505';
}

/** Whether Postgres refused the data itself, so that a retry cannot help. */
export function isDataError(error: unknown): boolean {
  return /^(22|23|54)/.test(sqlState(error));
}

const OUTAGE =
  /ECONN|EPIPE|ETIMEDOUT|P10(01|02|08|17)|P2028|P2037|57P0\d|Can't reach database|closed the connection|Connection terminated|connection error|Query read timeout|database system is/;

/** Whether Postgres is down or restarting. The drivers share no type for this, only their words. */
export function isOutage(error: unknown): boolean {
  return error instanceof Error && OUTAGE.test(`${(error as NodeJS.ErrnoException).code} ${error.message}`);
}
