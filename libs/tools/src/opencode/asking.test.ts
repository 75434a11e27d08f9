import { expect, test } from '@jest/globals';
import { makeAsk } from './asking.js';

/** What `opencode agent list` prints. A rule is `permission|pattern|action`. */
const listing = (agents: Record<string, string[]>) => async () =>
  Object.entries(agents)
    .map(([name, rules]) => {
      const parsed = rules
        .map((rule) => rule.split('|'))
        .map(([permission, pattern, action]) => ({ permission, pattern, action }));
      return `${name} (all)\n  ${JSON.stringify(parsed, null, 2)}\n`;
    })
    .join('');

test("the rules are repeated in their order after the user's own, with ask for allow", async () => {
  const plain = [
    '*|*|allow',
    'bash|rm *|allow',
    'b?sh|r*|allow',
    'bash|rm *|deny',
    'web*|*|deny',
    'read|x|deny',
  ];
  const env = await makeAsk({ OPENCODE_PERMISSION: '{"read":"deny"}' }, listing({ 'muster-plain': plain }));
  expect(env.OPENCODE_PERMISSION).toBe(
    '{"read":"deny","bash *":{"*":"ask","r*":"ask","rm *":"deny"},"edit *":{"*":"ask"},"webfetch *":{"*":"deny"}}',
  );
});

test('only an agent with rules of its own is added to the inline config, which keeps what it had', async () => {
  const theirs = { model: 'theirs', agent: { free: { prompt: 'Go.', permission: { bash: 'allow' } } } };
  const env = await makeAsk(
    { OPENCODE_CONFIG_CONTENT: JSON.stringify(theirs) },
    listing({ build: ['*|*|allow'], free: ['*|*|allow', 'bash|*|allow'], 'muster-plain': ['*|*|allow'] }),
  );
  expect(JSON.parse(env.OPENCODE_CONFIG_CONTENT!)).toEqual({
    model: 'theirs',
    agent: { free: { prompt: 'Go.', permission: { bash: 'allow', 'bash *': { '*': 'ask' } } } },
  });
});

test.each([
  ['not a config in plain JSON', { OPENCODE_CONFIG_CONTENT: '{ /* mine */ }' }, ''],
  ['incomplete', {}, 'build (primary)\n  []\n'],
  ['agent plan cannot be read', {}, 'muster-plain (all)\n  []\nplan (primary)\n  [{'],
])('no rules are guessed: %s', async (reason, env, printed) => {
  await expect(makeAsk(env, async () => printed)).rejects.toThrow(reason);
});
