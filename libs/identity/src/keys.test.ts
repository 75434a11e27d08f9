import { expect, jest, test } from '@jest/globals';
import { keyTiers, resolveTerminalKeys, withoutTerminalIdentity, type TerminalKey } from './index.js';
import { processTree, STARTED } from './testing/process-tree.js';

const TMUX = { TMUX: '/tmp/tmux-1000/default,77,0', TMUX_PANE: '%2' };
const PANE_KEY = 'env:TMUX_PANE=/tmp/tmux-1000/default,77,0|%2';

test.each<[string, NodeJS.ProcessEnv, string[], string[]]>([
  ['a pane, whose shell adds nothing', TMUX, ['bash'], [`multiplexer TMUX_PANE ${PANE_KEY}`]],
  [
    'a CI job',
    { GITHUB_JOB: 'test', GITHUB_RUN_ID: '9', GITHUB_RUN_ATTEMPT: '2' },
    [],
    ['terminal GITHUB_RUN_ID env:GITHUB_RUN_ID=2|test|9'],
  ],
  [
    'padded, blank and unset variables',
    { SSH_TTY: ' /dev/pts/1 ', SSH_CONNECTION: ' ', CODEX_THREAD_ID: '', TMUX: 'x' },
    [],
    ['terminal SSH_TTY env:SSH_TTY=/dev/pts/1'],
  ],
  ['a bare shell', { MUSTER_AGENT_ID: ' ' }, ['bash'], [`process process proc:100@${STARTED}`]],
  ['a bare agent', {}, ['claude'], [`harness process harness:claude:100@${STARTED}`]],
  [
    'a shell with an agent id',
    { MUSTER_AGENT_ID: 'a' },
    ['bash'],
    [`harness process harness:bash:100@${STARTED}#agent=a`],
  ],
  [
    'a hosted agent in a pane in a tab',
    { WT_SESSION: 'w', ...TMUX, MUSTER_AGENT_ID: 'a' },
    ['opencode'],
    [
      `multiplexer TMUX_PANE ${PANE_KEY}`,
      'terminal WT_SESSION env:WT_SESSION=w',
      `harness process harness:opencode:100@${STARTED}#agent=a|${PANE_KEY}`,
    ],
  ],
  ['an unknown host', {}, ['make'], []],
])('the keys of %s', (_, env, chain, expected) => {
  const keys = resolveTerminalKeys({ env, ...processTree(...chain) });
  expect(keys.map(({ kind, source, key }) => `${kind} ${source} ${key}`)).toEqual(expected);
});

test('a provider key comes first and spares the walk', () => {
  const lookupProcess = jest.fn(() => null);
  const keys = resolveTerminalKeys({ env: { ...TMUX, QWEN_CODE_SESSION_ID: 'q' }, ppid: 100, lookupProcess });
  expect(keys.map(({ key }) => key)).toEqual(['env:QWEN_CODE_SESSION_ID=q', PANE_KEY]);
  expect(lookupProcess).not.toHaveBeenCalled();
});

test.each<[TerminalKey['kind'][], object]>([
  [
    ['provider', 'provider', 'multiplexer', 'multiplexer', 'terminal'],
    { provider: '0', pane: '2', tab: '4' },
  ],
  [['multiplexer', 'terminal', 'harness'], { pane: '2', tab: '1' }],
  [['process'], { tab: '0' }],
  [['ppid'], { tab: '0' }],
  [[], {}],
])('the tiers of %j', (kinds, expected) => {
  const { provider, pane, tab } = keyTiers(
    kinds.map((kind, index) => ({ kind, key: `${index}`, source: '' })),
  );
  expect({ provider: provider?.key, pane: pane?.key, tab: tab?.key }).toEqual(expected);
});

test("a new pane's environment keeps everything but identity", () => {
  const identity = {
    ...TMUX,
    CODEX_THREAD_ID: 'c',
    GITHUB_JOB: 'j',
    MUSTER_SESSION_ID: 's',
    MUSTER_AGENT_ID: 'a',
  };
  const rest = { PATH: '/bin', MUSTER_HOME: '/m', EMPTY: '' };
  expect(withoutTerminalIdentity({ ...identity, ...rest, UNSET: undefined })).toStrictEqual(rest);
});
