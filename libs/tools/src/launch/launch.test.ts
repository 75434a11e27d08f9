import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BUILT_IN_PROFILES } from '../built-in-profiles.js';
import type { ChannelContext } from '../channel/channel.js';
import { usesOf } from './flags.js';
import { modelIn, sessionLinkOf } from './launch-facts.js';
import { planSystemPrompt } from './plan-system-prompt.js';

const profileOf = (tool: string) => BUILT_IN_PROFILES.find(({ id }) => id === tool)!;

type Setup = Partial<ChannelContext> & { files?: Record<string, string>; text?: string };

function plan(tool: string, { files = {}, text = 'ours', env, ...rest }: Setup = {}) {
  const context = { dir: '/session', cwd: '/home/dev/app', userArgs: [], env: { HOME: '/home/dev', ...env } };
  const host = { now: 0, randomId: () => 'random', text: (path: string) => files[path] ?? '' };
  return planSystemPrompt(profileOf(tool), text, { ...context, ...rest }, host);
}

test('a flag is found in either spelling, whatever its value, and taken out alone', () => {
  const others = fc.array(fc.constantFrom('-x', 'word', '--flags', '--flag-file=a'));
  const property = fc.property(
    others,
    fc.string(),
    fc.boolean(),
    others,
    (before, value, isJoined, after) => {
      const use = isJoined ? [`--flag=${value}`] : ['--flag', value];
      const tail = [...after, '--', '--flag', 'text'];
      expect(usesOf(['--flag'], [...before, ...use, ...tail])).toEqual([
        { value, without: [...before, ...tail] },
      ]);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('the model is the last one named', () => {
  expect(modelIn(profileOf('codex'), ['--model=a', '-m', 'b'])).toBe('b');
  expect(modelIn(profileOf('codex'), ['--model'])).toBeUndefined();
});

test('a link needs a template and an id, which cannot change its shape', () => {
  const linked = { ...profileOf('demo'), sessionLink: 'https://example.com/{id}' };
  expect(sessionLinkOf(linked, '../a?$&')).toBe('https://example.com/..%2Fa%3F%24%26');
  expect([sessionLinkOf(linked, undefined), sessionLinkOf(profileOf('demo'), 'a')]).toEqual([
    undefined,
    undefined,
  ]);
});

test.each(BUILT_IN_PROFILES.filter(({ verified }) => verified).map(({ id }) => id))(
  "%s is given the text, and no file is written outside the session's folder",
  (tool) => {
    const planned = plan(tool, { text: 'the briefing', userArgs: ['--skip-trust'] })!;
    expect(JSON.stringify(planned)).toContain('the briefing');
    expect(Object.keys(planned.files ?? {}).filter((path) => !path.startsWith('/session/'))).toEqual([]);
  },
);

test("the user's text, file or folders come first", () => {
  expect(plan('qwen', { userArgs: ['--append-system-prompt=theirs', '-d'] })).toMatchObject({
    args: ['--append-system-prompt', 'theirs\n\nours'],
    userArgs: ['-d'],
  });
  const files = { '/home/dev/app/own.md': 'theirs' };
  const claude = plan('claude', { userArgs: ['--append-system-prompt-file', 'own.md'], files })!;
  expect([claude.files![claude.args![1]!], claude.userArgs]).toEqual(['theirs\n\nours', []]);
  expect(plan('copilot', { env: { COPILOT_CUSTOM_INSTRUCTIONS_DIRS: '/own' } })!.env).toEqual({
    COPILOT_CUSTOM_INSTRUCTIONS_DIRS: '/own,/session/instructions',
  });
  const opencode = plan('opencode', {
    env: { OPENCODE_CONFIG_CONTENT: '{"model":"m","instructions":["own.md"]}' },
  })!;
  expect(JSON.parse(opencode.env!.OPENCODE_CONFIG_CONTENT!)).toEqual({
    model: 'm',
    instructions: ['own.md', '/session/instructions.md'],
  });
});

const KEY = 'developer_instructions';
const CONFIG = '/home/dev/.codex/config.toml';
const TRUST = '/home/dev/.gemini/trustedFolders.json';

test.each<[string, string, Setup]>([
  ['vibe-local', 'it knows no way', {}],
  ['claude', "the user's file cannot be read", { userArgs: ['--append-system-prompt-file', 'gone.md'] }],
  ['qwen', 'the text is too long for an argument', { text: 'é'.repeat(70_000) }],
  ['copilot', 'it is told to read none', { userArgs: ['--no-custom-instructions'] }],
  ['copilot', 'the folder would read as two', { dir: '/a,b' }],
  ['opencode', "the user's inline config is not plain JSON", { env: { OPENCODE_CONFIG_CONTENT: '{/**/}' } }],
  ['codex', 'the project has its own', { files: { '/home/dev/app/.codex/config.toml': `${KEY} = "a"` } }],
  ['codex', "the user's are in a table", { files: { [CONFIG]: `[profiles.a]\n${KEY} = "a"` } }],
  ['codex', "the user's string is not closed", { files: { [CONFIG]: `${KEY} = """a` } }],
  ['gemini', 'the folder is not yet trusted', {}],
  [
    'gemini',
    'a nearer rule distrusts it',
    { files: { [TRUST]: '{"/home":"TRUST_FOLDER","/home/dev":"DO_NOT_TRUST"}' } },
  ],
  ['gemini', 'only a look-alike is trusted', { files: { [TRUST]: '{"/home/dev/ap":"TRUST_FOLDER"}' } }],
])('%s is launched as it is when %s', (tool, _when, setup) => {
  expect(plan(tool, setup)).toBeUndefined();
});

test("gemini keeps the user's trust rules, and gains only our folder", () => {
  const rules = { '/home/dev/other': 'TRUST_PARENT', '/srv': 'DO_NOT_TRUST' };
  const { env, files } = plan('gemini', { files: { [TRUST]: JSON.stringify(rules) } })!;
  expect(JSON.parse(files![env!.GEMINI_CLI_TRUSTED_FOLDERS_PATH!]!)).toEqual({
    ...rules,
    '/session/instructions': 'TRUST_FOLDER',
  });
});

describe("codex's instructions", () => {
  const merged = (setup: Setup) => JSON.parse(plan('codex', setup)!.args![1]!.slice(`${KEY}=`.length));

  test("carry the user's text over from each form of TOML string", () => {
    const unit = fc.constantFrom('a', 'é', ' ', '\t', '\n', '"', "'", '\\', '#', '[', '=');
    const property = fc.property(fc.string({ unit, minLength: 1 }), (theirs) => {
      const forms = [
        JSON.stringify(theirs),
        `"""\n${theirs.replace(/["\\]/g, '\\$&')}\\\n   """`,
        ...(theirs.includes("'''") ? [] : [`'''\n${theirs}'''`]),
        ...(/['\n]/.test(theirs) ? [] : [`'${theirs}'`]),
      ];
      for (const form of forms) {
        const toml = `# ${KEY} = "old"\n${KEY} = ${form} # "note"\n[tui]\na = 'b'\n`;
        expect(merged({ files: { [CONFIG]: toml } })).toBe(`${theirs}\n\nours`);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("take the user's from a flag before a profile, and from a profile before the main file", () => {
    const files = { [CONFIG]: `${KEY} = "main"`, '/home/dev/.codex/work.config.toml': `${KEY} = "profile"` };
    expect(merged({ files, userArgs: ['-p', 'work'] })).toBe('profile\n\nours');
    const userArgs = ['-p', 'work', '-c', `${KEY}=bare words`];
    expect(merged({ files, userArgs })).toBe('bare words\n\nours');
    expect(plan('codex', { files, userArgs })!.userArgs).toEqual(['-p', 'work']);
  });
});
