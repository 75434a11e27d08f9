import { BASE_KEYS, SHELL_LIVENESS } from '../profile/common.js';
import { keyStep } from '../profile/key-sequence.js';
import type { Profile } from '../profile/profile.js';
import { ESCAPE_SLASH, SPACE_AFTER_ENDING } from '../prompt/guard-patterns.js';

const RULE = '^─{20,}$';

/** A part of the status bar: one space is no boundary. */
const segment = (words: string) =>
  ({ region: 'footer', pattern: String.raw`(?:^ ?|· ?|  )${words}(?: ?\([^)]*\))?(?: ?·|  |$)` }) as const;

/** From reference values. Its dialogs are not described, so they read `unknown` and get no keys. */
export const antigravity: Profile = {
  id: 'antigravity',
  command: 'agy',
  args: [],
  unsetEnv: [],
  processNames: ['agy'],
  resume: null,
  verified: false,
  fake: false,
  pane: { columns: 200, rows: 1000 },
  startupMs: 60_000,
  channel: null,
  reports: { tokens: false, cost: false },
  composer: {
    top: RULE,
    bottom: RULE,
    marker: '^>(?: |$)',
    indent: 0,
    footerRows: 2,
    footerAtEdge: true,
    pastePlaceholder: {
      pattern: String.raw`^\[Pasted text #\d+ \+(?<count>\d+) lines\]`,
      counts: 'newlines',
    },
    submitEnterCount: 1,
    enterGapMs: 100,
    clear: [keyStep('C-c')],
  },
  guards: [{ pattern: String.raw`^(\s*)!`, replace: String.raw`$1\!` }, ESCAPE_SLASH, SPACE_AFTER_ENDING],
  status: [
    { name: 'picker', status: 'unknown', region: 'screen', pattern: '↑/↓ Navigate|Switch Model' },
    { name: 'cancel-hint', status: 'working', region: 'footer', pattern: 'esc to cancel' },
    { name: 'spinner', status: 'working', region: 'header', pattern: '^ ?(?:[⠁-⣿] |Generating)' },
    { name: 'composer', status: 'idle', region: 'footer', pattern: String.raw`\S` },
  ],
  dialogs: [],
  limit: null,
  background: null,
  conversation: { prompt: '^> ?', reply: '^  ', everyRow: true },
  exit: { keys: [keyStep('C-d')], exitWaitMs: 500 },
  navigation: { keys: BASE_KEYS, leaderKey: null },
  interrupt: [keyStep('Escape')],
  liveness: {
    ...SHELL_LIVENESS,
    alivePatterns: ['^>$', 'Switch Model', '↑/↓ Navigate', '[⠁-⣿]', 'Generating', 'esc to cancel'],
  },
  mode: {
    key: 'BTab',
    cycle: ['default', 'accept-edits', 'plan'],
    unmarked: 'default',
    noteId: null,
    launch: { default: [] },
    asking: 'default',
    indicators: [
      { mode: 'accept-edits', ...segment('accept-edits') },
      { mode: 'plan', ...segment('plan(?: mode)?') },
    ],
  },
};
