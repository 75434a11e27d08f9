import { PrismaPg } from '@prisma/adapter-pg';
import { Prisma, PrismaClient } from './generated/client.js';

/** Long enough to sit out a slow disk, and short enough that a dead server is reported. */
const PATIENCE_MS = 15_000;

export type Transaction = Prisma.TransactionClient;

export class Database extends PrismaClient {
  constructor(url: string) {
    super({
      adapter: new PrismaPg({
        connectionString: url,
        connectionTimeoutMillis: PATIENCE_MS,
        // A new connection costs more than a whole send, so quiet spells do not close them.
        idleTimeoutMillis: 0,
        // The driver adapter reads every timestamp as UTC, whatever zone it is written in.
        options: '-c TimeZone=UTC',
      }),
      transactionOptions: { maxWait: PATIENCE_MS, timeout: PATIENCE_MS },
    });
  }
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002';
}

/** Whether Postgres refused the data itself (SQLSTATE classes 22, 23 and 54), so a retry cannot help. */
export function isDataError(error: unknown): boolean {
  if (!(error instanceof Prisma.PrismaClientKnownRequestError)) return false;
  const { driverAdapterError } = (error.meta ?? {}) as {
    driverAdapterError?: { cause?: { originalCode?: string } };
  };
  return /^(22|23|54)/.test(driverAdapterError?.cause?.originalCode ?? '');
}

const OUTAGE =
  /ECONN|EPIPE|ETIMEDOUT|P10(01|02|08|17)|P2028|P2037|57P0\d|Can't reach database|closed the connection|Connection terminated|connection error|database system is/;

/** Whether Postgres is down or restarting. The drivers share no type for this, only their words. */
export function isOutage(error: unknown): boolean {
  return error instanceof Error && OUTAGE.test(`${(error as NodeJS.ErrnoException).code} ${error.message}`);
}
