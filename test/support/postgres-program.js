import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { postgresFolders } from '../../dist/apps/cli/src/services/programs.js';

/** A program such as `pg_dump`, from beside the server where it is there. */
export function postgresProgram(name) {
  const paths = postgresFolders().map((folder) => join(folder, name));
  return paths.find((path) => existsSync(path)) ?? name;
}
