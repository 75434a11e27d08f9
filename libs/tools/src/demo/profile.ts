import { BASE_KEYS, SHELL_LIVENESS } from '../profile/common.js';
import { keyStep } from '../profile/key-sequence.js';
import type { Profile } from '../profile/profile.js';

const RULE = '^─{20,}$';
const DIALOG = {
  hint: '^  enter to confirm · esc to cancel$',
  top: { pattern: RULE },
  title: 'first-row',
  cursor: '❯',
  detail: 'none',
} as const;

export const demo: Profile = {
  id: 'demo',
  command: 'muster-demo',
  args: [],
  unsetEnv: ['MUSTER_DEMO_EVENTS', 'MUSTER_DEMO_SYSTEM_PROMPT'],
  processNames: ['muster-demo'],
  resume: { args: ['--resume', '{id}'] },
  systemPrompt: { env: 'MUSTER_DEMO_SYSTEM_PROMPT', takes: 'text' },
  modelFlags: ['--model'],
  verified: true,
  fake: true,
  pane: { columns: 120, rows: 40 },
  // Node starts in a fraction of a second; the rest is room for a loaded machine.
  startupMs: 30_000,
  channel: 'demo',
  reports: { tokens: true, cost: true },
  composer: {
    top: '^─{20,}(?: ↑ more)?$',
    bottom: RULE,
    marker: '^❯(?: |$)',
    indent: 2,
    footerRows: 1,
    scrolled: { pattern: '^─+ ↑ more$' },
    pastePlaceholder: {
      pattern: String.raw`^\[Pasted text #\d+ \+(?<count>\d+) lines\]`,
      counts: 'newlines',
    },
    submitEnterCount: 1,
    enterGapMs: 0,
    clear: [keyStep('C-c')],
  },
  guards: [{ pattern: '^[!/]', replace: ' $&' }],
  status: [
    {
      name: 'interrupt-hint',
      status: 'working',
      region: 'footer',
      pattern: String.raw`^  \S+ mode · esc to interrupt`,
    },
    { name: 'composer', status: 'idle', region: 'footer', pattern: String.raw`^  \S+ mode(?: ·|$)` },
  ],
  dialogs: [
    { ...DIALOG, name: 'permission', numbered: true },
    { ...DIALOG, name: 'trust', numbered: false },
  ],
  shellDialog: {
    title: String.raw`^Do you want to proceed\?$`,
    body: String.raw`^\$ (?<command>[^]+)$`,
    allow: '^Yes$',
    deny: '^No$',
  },
  limit: { notice: { pattern: '^∷ Usage limit reached' }, menuOption: '^Stop and wait' },
  background: { region: 'footer', pattern: ' · (?!esc to interrupt)(.+)' },
  conversation: { prompt: '^❯', reply: '^●' },
  // It quits at once; the wait is room for a loaded machine.
  exit: { keys: [keyStep('C-d')], exitWaitMs: 2000 },
  navigation: { keys: BASE_KEYS, leaderKey: null },
  interrupt: [keyStep('Escape')],
  liveness: { ...SHELL_LIVENESS, alivePatterns: ['^❯'] },
  mode: {
    key: 'BTab',
    cycle: ['manual', 'accept-edits', 'bypass', 'plan'],
    unmarked: null,
    noteId: null,
    launch: {
      manual: ['--mode', 'manual'],
      'accept-edits': ['--mode', 'accept-edits'],
      bypass: ['--mode', 'bypass'],
      plan: ['--mode', 'plan'],
    },
    asking: 'manual',
    indicators: [
      { mode: 'manual', region: 'footer', pattern: '^  manual mode' },
      { mode: 'accept-edits', region: 'footer', pattern: '^  accept-edits mode' },
      { mode: 'bypass', region: 'footer', pattern: '^  bypass mode' },
      { mode: 'plan', region: 'footer', pattern: '^  plan mode' },
    ],
  },
};
