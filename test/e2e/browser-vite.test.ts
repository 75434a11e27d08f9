import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { coverageOf } from '#protocol';
import { createBrowsers } from '../../apps/worker/src/browser/index.js';
import { openDrive } from '../support/drive.js';

const FILES = {
  'package.json': '{ "name": "till", "type": "module" }',
  'vite.config.js': `import muster from 'muster/vite';\nexport default { plugins: [muster()], logLevel: 'error' };`,
  'index.html': `<!doctype html>\n<h1>Till</h1>\n<div id="root"></div>\n<script type="module" src="/main.tsx"></script>`,
  'main.tsx': `import { createRoot } from 'react-dom/client';
const Props = (props: object) => <p>Props 🛒 é: {Object.keys(props).length}</p>;
window.muster?.store('till', () => 1);
createRoot(document.getElementById('root')!).render(<>
  <Props />
  <button data-testid="ring" onClick={() => window.muster?.signal('rung')}>Ring</button>
</>);`,
  'serve.js': `import { createServer } from 'vite';
const server = await (await createServer({ server: { host: '127.0.0.1', port: 0 } })).listen();
console.log(server.resolvedUrls.local[0]);`,
};

const cwd = mkdtempSync(join(tmpdir(), 'muster-vite-'));
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
mkdirSync(join(cwd, 'node_modules'));
symlinkSync(resolve('.'), join(cwd, 'node_modules/muster'));
for (const name of ['vite', 'react', 'react-dom'])
  symlinkSync(resolve('node_modules', name), join(cwd, 'node_modules', name));
afterAll(() => rmSync(cwd, { recursive: true, force: true, maxRetries: 5 }));

test('under the dev server, elements name their lines, and an instrumented app scores 100%', async () => {
  const vite = spawn(process.execPath, ['serve.js'], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  let drive;
  try {
    drive = await openDrive(createBrowsers({}), String(await once(vite.stdout, 'data')).trim());
    await drive.holds({ text: { contains: 'é: 0' } });
    const { elements } = await drive.ok('snapshot');
    expect(elements.map(({ source }) => source)).toEqual(['index.html:2', 'main.tsx:6']);
    await drive.act('click', { testId: 'ring' });
    const that = { text: { target: { text: 'Props' }, equals: '' } };
    expect((await drive.run('assert', { that, timeoutMs: 0 })).error.detail).toContain('(main.tsx:2)');
    const checkout = expect.stringMatching(/^[0-9a-f]{16}$/);
    expect(drive.app()).toMatchObject({ name: 'till', checkout, stack: ['vite', 'react'], gaps: [] });
    expect(coverageOf(drive.app()).percent).toBe(100);
  } finally {
    vite.kill();
    await drive?.page.close();
  }
});

test('a production build has none of it', () => {
  execFileSync(process.execPath, ['node_modules/vite/bin/vite.js', 'build'], { cwd });
  const files = ['index.html', ...readdirSync(join(cwd, 'dist/assets')).map((name) => `assets/${name}`)];
  const built = files.map((file) => readFileSync(join(cwd, 'dist', file), 'utf8')).join();
  expect([built.includes('Ring'), /data-muster-source|muster-app/.test(built)]).toEqual([true, false]);
});
