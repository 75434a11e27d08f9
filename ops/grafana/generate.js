// Writes the boards' JSON, which Grafana loads. Run it with `npm run boards`.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { BOARDS } from './source/boards.js';

for (const [name, board] of Object.entries(BOARDS)) {
  const filepath = fileURLToPath(new URL(`boards/${name}.json`, import.meta.url));
  const options = { ...(await resolveConfig(filepath)), filepath };
  writeFileSync(filepath, await format(JSON.stringify(board, null, 2), options));
}
