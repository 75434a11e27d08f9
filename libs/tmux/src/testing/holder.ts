import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transformSync } from '@swc/core';
import type { TmuxOptions } from '../index.js';

const SOURCE = fileURLToPath(new URL('..', import.meta.url));

const HOLDER = `
  import { TmuxServer } from './index.js';
  const server = await TmuxServer.open(JSON.parse(process.argv[2]));
  server.on('output', (id) => console.log(id));
  process.stdin.on('end', () => process.exit()).resume();
`;

/** Holds the server from another process, which a test can stop or kill. It resolves once that hears output. */
export async function startHolder(dir: string, options: TmuxOptions) {
  const build = join(dir, 'build');
  for (const name of readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.ts') || name.endsWith('.test.ts') || name.startsWith('testing')) continue;
    const { code } = transformSync(readFileSync(join(SOURCE, name), 'utf8'), {
      jsc: { target: 'es2023', parser: { syntax: 'typescript' } },
    });
    const file = join(build, name.replace(/\.ts$/, '.js'));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, code);
  }
  writeFileSync(join(build, 'package.json'), '{"type":"module"}');
  writeFileSync(join(build, 'holder.js'), HOLDER);

  const child = spawn(process.execPath, [join(build, 'holder.js'), JSON.stringify(options)], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await once(child.stdout, 'data');
  child.stdout.resume();
  return child;
}
