// Applies the migrations to a scratch database and prints the SQL that prisma/schema.prisma still needs.
// That SQL is the next migration. Exit code 0 means that the two agree, and 2 means drift.
// It uses Prisma's WebAssembly engine, because the native one is a download from outside npm.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import { migrate } from '#db';
import { removeServices, startPostgres } from '../dist/apps/cli/src/services/index.js';

/** The adapter rejects the catalog types "char" and name[], so they are passed off as text and text[]. */
const CATALOG_TYPES = { 18: 25, 1003: 1009 };

function loadEngine() {
  globalThis.PRISMA_WASM_PANIC_REGISTRY = { set_message: console.error };
  const file = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
  const module = new WebAssembly.Module(readFileSync(file));
  const { exports } = new WebAssembly.Instance(module, { './schema_engine_bg.js': bindings });
  bindings.__wbg_set_wasm(exports);
  exports.__wbindgen_start();
}

function catalogPool(url) {
  const pool = new pg.Pool({ connectionString: url });
  const query = pool.query.bind(pool);
  pool.query = async (request, ...rest) => {
    // Newer PostgreSQL lists NOT NULL among the constraints, as a kind that the engine does not know.
    request.text = request.text.replace("NOT IN ('p', 'u', 'f')", "NOT IN ('p', 'u', 'f', 'n')");
    const result = await query(request, ...rest);
    for (const field of result.fields) field.dataTypeID = CATALOG_TYPES[field.dataTypeID] ?? field.dataTypeID;
    return result;
  };
  return pool;
}

async function diff(pool) {
  const content = readFileSync(new URL('../prisma/schema.prisma', import.meta.url), 'utf8');
  const files = [{ path: 'schema.prisma', content }];
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', content]] },
    () => {},
    adapter,
  );
  return engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
}

loadEngine();
const dir = mkdtempSync(join(tmpdir(), 'muster-schema-'));
try {
  const { url } = await startPostgres(dir);
  await migrate(url);
  const pool = catalogPool(url);
  const { stdout, exitCode } = await diff(pool).finally(() => pool.end());
  if (exitCode === 0) console.error('The migrations and the schema agree.');
  else process.stdout.write(stdout);
  process.exitCode = exitCode;
} finally {
  await removeServices(dir);
  rmSync(dir, { recursive: true, force: true });
}
