// Generates the Prisma client and compiles the source. It does nothing when no input has changed.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(script, args, env = {}) {
  try {
    execFileSync(process.execPath, [script, ...args], {
      env: { ...process.env, ...env },
      stdio: ['ignore', 2, 2],
    });
  } catch {
    process.exit(1);
  }
}

/** Runs `step` unless `stampFile` shows that it last ran on these same inputs. */
function whenChanged(stampFile, inputs, step) {
  const hash = createHash('sha256');
  for (const input of inputs) hash.update(input).update(readFileSync(input));
  const stamp = hash.digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  step();
  writeFileSync(stampFile, stamp);
}

/** The compiler leaves behind what it made from a file that is gone, and the package would ship it. */
function removeStale() {
  for (const folder of ['apps', 'libs']) {
    for (const file of readdirSync(join('dist', folder), { recursive: true })) {
      const source = join(folder, file).replace(/\.(js|d\.ts)$/, '.ts');
      if (source.endsWith('.ts') && !existsSync(source)) rmSync(join('dist', folder, file));
    }
  }
}

whenChanged('libs/db/src/generated/.stamp', ['prisma/schema.prisma', 'package-lock.json'], () => {
  // Generating uses no schema engine, but Prisma downloads one unless this names a file that exists.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
  run('node_modules/prisma/build/index.js', ['generate', '--no-hints'], env);
});

const files = ['apps', 'libs']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .filter((file) => /\.\w+$/.test(file) && !file.endsWith('.test.ts'));
const isPage = (file) => file.startsWith('apps/dashboard/');
const sources = files.filter((file) => file.endsWith('.ts') && !isPage(file));
const pages = files.filter((file) => isPage(file) || /^libs\/(protocol|client|timeline)\//.test(file));

whenChanged(
  'dist/.stamp',
  [...sources, 'tsconfig.json', 'apps/cli/vite.config.js', 'package-lock.json'],
  () => {
    console.error('Building Muster...');
    run('node_modules/typescript/bin/tsc', []);
    removeStale();
    run('node_modules/vite/bin/vite.js', [
      'build',
      '--config',
      'apps/cli/vite.config.js',
      '--logLevel',
      'warn',
    ]);
    chmodSync('dist/apps/cli/src/main.js', 0o755);
  },
);

whenChanged('dist/dashboard/.stamp', [...pages, 'package-lock.json'], () => {
  run('node_modules/vite/bin/vite.js', ['build', 'apps/dashboard', '--logLevel', 'warn']);
});

const INJECTED = 'apps/worker/src/browser/page';
const injected = files.filter((file) => file.startsWith(INJECTED));

whenChanged('dist/page/.stamp', [...injected, 'package-lock.json'], () => {
  for (const script of ['inspector', 'sdk']) {
    run('node_modules/vite/bin/vite.js', ['build', INJECTED, '--mode', script, '--logLevel', 'warn']);
  }
});
