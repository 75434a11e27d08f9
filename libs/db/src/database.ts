import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { Prisma, PrismaClient } from './generated/client.js';

/** Long enough to sit out a slow disk, and short enough that a dead server is reported. */
const PATIENCE_MS = 15_000;

/** Prisma's client, and beside it a short way to Postgres for the few statements that every turn runs. */
export class Database extends PrismaClient {
  readonly #pool: pg.Pool;
  readonly #statementNames = new Map<string, string>();

  constructor(url: string) {
    const pool = new pg.Pool({
      connectionString: url,
      connectionTimeoutMillis: PATIENCE_MS,
      // A connection that has gone half open would otherwise hold its session's changes for good.
      query_timeout: 2 * PATIENCE_MS,
      keepAlive: true,
      // A new connection costs more than a whole send, so quiet spells do not close them.
      idleTimeoutMillis: 0,
      // Prisma's adapter reads every timestamp as UTC, whatever zone it is written in.
      // A plan is kept, so one that scans a young table would go on scanning it as it grows.
      options: '-c TimeZone=UTC -c enable_seqscan=off -c jit=off',
    });
    // An idle connection that breaks is dropped, and the next query reports the outage.
    pool.on('error', () => undefined);
    super({
      adapter: new PrismaPg(pool, { disposeExternalPool: true }),
      transactionOptions: { maxWait: PATIENCE_MS, timeout: PATIENCE_MS },
    });
    this.#pool = pool;
  }

  /**
   * Runs one statement, prepared once for each connection. It costs a third of `$queryRaw`. The text must
   * come from a small fixed set, with every value as a parameter.
   */
  readonly rows = async <T>({ text, values }: Prisma.Sql): Promise<T[]> => {
    const name = this.#statementNames.get(text) ?? `muster${this.#statementNames.size}`;
    this.#statementNames.set(text, name);
    return (await this.#pool.query({ name, text, values })).rows as T[];
  };
}
