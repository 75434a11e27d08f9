// Installs the last commit as people do, away from the checkout. Only root can test both kinds of user.
import {
  chmodSync,
  copyFileSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, describe, expect, test } from '@jest/globals';
import { useBrowser } from '../support/browser.js';
import { fromConda } from '../support/conda.js';
import { eventually } from '../support/eventually.js';
import { IS_ROOT, Stranger } from './stranger.js';

const INSTALL_MS = 15 * 60_000;
const LINK = /http:\S+#login=\S+/;

const dir = realpathSync(mkdtempSync(join(tmpdir(), 'muster-install-')));
chmodSync(dir, 0o755);
const tarball = join(dir, 'muster.tgz');
const open = useBrowser();
const nodes = { [Number.parseInt(process.versions.node)]: dirname(process.execPath) };
const present = [];

function meet(name, major, who) {
  nodes[major] ??= fromConda(`nodejs=${major}`, join(dir, `node-${major}`));
  present.push(new Stranger(dir, { name, node: nodes[major], root: who === 'root' }));
  return present.at(-1);
}

/** The first block of this kind in a page of the manual, or the first that holds `text`. */
function block(page, kind, text = '') {
  const markdown = readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8');
  const blocks = markdown.matchAll(new RegExp(`^\`\`\`${kind}\\n(.*?)^\`\`\``, 'gms'));
  return [...blocks].find(([, code]) => code.includes(text))[1];
}

async function expectDashboard(link, session) {
  const page = await open(link);
  await page.getByText('Nothing needs you').waitFor();
  await page.goto(new URL(`/sessions/${session}`, link).href);
  await page.getByText('You said: Hello').first().waitFor();
  expect(page.faults).toEqual([]);
}

afterEach(() => Promise.all(present.splice(0).map((stranger) => stranger.leave())));
afterAll(() => rmSync(dir, { recursive: true, force: true }), INSTALL_MS);

test(
  "the README's quick start works in a fresh clone, which then packs",
  async () => {
    const stranger = meet('clone', 20, 'a user');
    await stranger.run('git clone --quiet muster.git muster');
    const up = stranger.start(block('README.md', 'sh'), 'muster');
    await Promise.race([
      eventually(() => expect(up.output.stdout).toMatch(LINK), INSTALL_MS),
      up.done.then(() => Promise.reject(new Error(up.output.stderr))),
    ]);

    const [, command, printed] = /^\$ (.*?)\n(.*)$/s.exec(block('README.md', 'console'));
    expect(await stranger.run(command, 'muster')).toBe(printed);
    const [{ id }] = JSON.parse(await stranger.run('./muster ls --all --json', 'muster'));
    await expectDashboard(LINK.exec(up.output.stdout)[0], id);
    await up.interrupt();

    const packed = await stranger.run('npm pack --silent', 'muster');
    copyFileSync(join(stranger.home, 'muster', packed.trim()), tarball);
  },
  INSTALL_MS,
);

const INSTALLS = {
  tarball: { install: `npm install --global ${tarball}`, muster: 'muster' },
  'git URL': { install: 'npm install "git+file://$HOME/muster.git"', muster: 'npx muster' },
};

// Each two of the way, the user and the Node meet once. MUSTER_TEST_ALL=1 runs all eight.
const cases = Object.keys(INSTALLS).flatMap((way, w) =>
  ['a user', ...(IS_ROOT ? ['root'] : [])].flatMap((who, u) =>
    [20, 24].flatMap((major, n) =>
      process.env.MUSTER_TEST_ALL || (w + u + n) % 2 ? { way, who, major } : [],
    ),
  ),
);

describe.each(cases)('from a $way, as $who, on Node $major', ({ way, who, major }) => {
  test(
    'up, a turn and the dashboard work',
    async () => {
      const stranger = meet(`${way} ${who} ${major}`.replaceAll(' ', '-'), major, who);
      const { install, muster } = INSTALLS[way];
      await stranger.run('mkdir empty');
      const run = (command) => stranger.run(command, 'empty');
      expect(await run('node --version')).toMatch(`v${major}.`);
      expect((await run('id -u')).trim() === '0').toBe(who === 'root');
      await run(install);

      const welcome = await run(`${muster} up --detach`);
      const turn = JSON.parse(await run(`${muster} run Hello --tool demo --json`));
      expect(turn.reply).toBe('You said: Hello');
      await expectDashboard(LINK.exec(welcome)[0], turn.sessionId);
      if (way === 'git URL') await expectTypedClient(stranger, JSON.parse(await run(`${muster} up --json`)));
      expect(await run(`${muster} down`)).toContain('Muster is down');
    },
    INSTALL_MS,
  );
});

/** The manual's example runs, and compiles under strict TypeScript, where a wrong field does not. */
async function expectTypedClient(stranger, { url, token }) {
  const example = block('docs/client.md', 'ts');
  const write = (name, text) => writeFileSync(join(stranger.home, 'empty', name), text);
  write('example.mts', `${example}\n// @ts-expect-error\nvoid turn.answer;\n`);
  const { devDependencies } = JSON.parse(readFileSync(fileURLToPath(import.meta.resolve('#root')), 'utf8'));
  const tools = ['typescript', '@types/node'].map((name) => `${name}@${devDependencies[name]}`);
  await stranger.run(`npm install --prefix ../tools ${tools.join(' ')}`, 'empty');
  const flags = '--strict --module nodenext --types node --typeRoots ../tools/node_modules/@types';
  await stranger.run(`../tools/node_modules/.bin/tsc ${flags} example.mts`, 'empty');
  const printed = await stranger.run(`MUSTER_URL=${url} MUSTER_TOKEN=${token} node example.mjs`, 'empty');
  expect(printed).toMatch(/^You said: Hello\n(\d+ [\w-]+\n)+$/);
}
