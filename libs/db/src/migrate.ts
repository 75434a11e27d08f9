import { createHash, randomUUID } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import pg from 'pg';

/** Prisma's own lock number, so that its migrator and this one exclude each other. */
const MIGRATION_LOCK = 72707369;

const CONNECT_TIMEOUT_MS = 10_000;

const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

/** Applies each migration that the database lacks, and returns their names. Replicas may race to call it. */
export async function migrate(
  url: string,
  folder: URL = new URL('prisma/migrations/', import.meta.resolve('#root')),
): Promise<string[]> {
  const known = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();

  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  await client.connect();
  try {
    await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
    await client.query(CREATE_LEDGER);
    const ledger = await client.query<{ name: string }>(
      'SELECT migration_name AS name FROM _prisma_migrations',
    );
    const applied = ledger.rows.map((row) => row.name);

    const newer = applied.find((name) => !known.includes(name));
    if (newer) throw new Error(`a newer Muster wrote this database (migration ${newer}); upgrade this one`);

    const pending = known.filter((name) => !applied.includes(name));
    for (const name of pending) {
      const sql = readFileSync(new URL(`${name}/migration.sql`, folder), 'utf8');
      await client.query('BEGIN');
      await client.query(sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), createHash('sha256').update(sql).digest('hex'), name],
      );
      await client.query('COMMIT');
    }
    return pending;
  } finally {
    // This also frees the lock, and rolls back a migration that failed.
    await client.end();
  }
}
