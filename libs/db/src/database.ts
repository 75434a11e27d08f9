import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { Prisma, PrismaClient } from './generated/client.js';

/** Long enough to sit out a slow disk, and short enough that a dead server is reported. */
const PATIENCE_MS = 15_000;

/**
 * Planning a turn's statements costs more than running them, so each is planned once. A kept plan must not scan
 * a table, as it would for a young one, since it would go on doing so while the table grows.
 */
const KEPT_PLANS = '-c plan_cache_mode=force_generic_plan -c enable_seqscan=off';

function openPool(url: string, options: string = ''): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    max: 8,
    connectionTimeoutMillis: PATIENCE_MS,
    // A connection that has gone half open would otherwise hold its session's changes for good.
    query_timeout: 2 * PATIENCE_MS,
    keepAlive: true,
    // A new connection costs more than a whole send, so quiet spells do not close them.
    idleTimeoutMillis: 0,
    // Prisma's adapter reads every timestamp as UTC, whatever zone it is written in.
    options: `-c TimeZone=UTC -c jit=off ${options}`,
  });
  // An idle connection that breaks is dropped, and the next query reports the outage.
  return pool.on('error', () => undefined);
}

/** Prisma's client, and beside it a short way to Postgres for the few statements that every turn runs. */
export class Database extends PrismaClient {
  readonly #pool: pg.Pool;
  readonly #statementNames = new Map<string, string>();

  constructor(url: string) {
    super({
      adapter: new PrismaPg(openPool(url), { disposeExternalPool: true }),
      transactionOptions: { maxWait: PATIENCE_MS, timeout: PATIENCE_MS },
    });
    this.#pool = openPool(url, KEPT_PLANS);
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

  readonly close = async (): Promise<void> => {
    await Promise.all([this.$disconnect(), this.#pool.end()]);
  };
}
