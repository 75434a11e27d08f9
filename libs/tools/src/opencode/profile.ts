import { BASE_KEYS, SHELL_LIVENESS } from '../profile/common.js';
import { keyStep } from '../profile/key-sequence.js';
import type { Profile } from '../profile/profile.js';
import { COMMAND_SLASH, END_QUIT_WORD, SPACE_AFTER_ENDING } from '../prompt/guard-patterns.js';

const GUTTER = '^ +┃';
const DIALOG = {
  sides: GUTTER,
  ignore: `${GUTTER}$`,
  cursor: null,
  numbered: true,
  detail: 'below',
} as const;

export const opencode: Profile = {
  id: 'opencode',
  command: 'opencode',
  args: [],
  unsetEnv: ['AGENT', 'OPENCODE', 'OPENCODE_PID'],
  processNames: ['opencode', 'opencode.exe'],
  resume: { args: ['--session', '{id}'] },
  systemPrompt: 'channel',
  modelFlags: ['--model', '-m'],
  verified: true,
  fake: false,
  // One column more opens its side panel.
  pane: { columns: 120, rows: 40 },
  // It is ready in 9 s when alone, and takes 20 s or more when many agents start together.
  startupMs: 90_000,
  channel: 'opencode',
  reports: { tokens: true, cost: true },
  aside: { panel: String.raw` {3}• OpenCode \S+$` },
  composer: {
    top: null,
    gutter: `${GUTTER} {0,2}`,
    bottom: '^ +╹(?:▀{4,}|$)',
    // A blank row, and the one that names the agent and the model.
    labelRows: 2,
    marker: '^',
    placeholders: [{ pattern: String.raw`${GUTTER}  Ask anything(?:…|\.\.\.)(?: ".*)?$` }],
    indent: 0,
    footerRows: 6,
    pastePlaceholder: { pattern: String.raw`^\[Pasted ~(?<count>\d+) lines\]`, counts: 'lines' },
    submitEnterCount: 1,
    enterGapMs: 0,
    clear: [keyStep('C-c')],
  },
  guards: [
    // The path of a file, with nothing after it, turns into an attachment.
    { pattern: String.raw`^\s*["']?[^\s"']+\.(?:png|jpe?g|gif|webp|avif|svg|pdf)["']?\s*$`, replace: '$& .' },
    { pattern: `^${COMMAND_SLASH}`, replace: ' $&' },
    END_QUIT_WORD,
    SPACE_AFTER_ENDING,
  ],
  status: [
    // Its pickers are drawn over the conversation and leave the composer whole.
    {
      name: 'overlay',
      status: 'unknown',
      region: 'screen',
      styled: true,
      pattern: String.raw` {12}(?:\x1b\[[\d;]+m){1,3}esc(?:/enter)?\x1b`,
      plain: String.raw`\S {12,200}esc(?:/enter)?(?:  |$)`,
    },
    {
      name: 'interrupt-hint',
      status: 'working',
      region: 'footer',
      pattern: '^ +[■⬝]{4}|esc (?:again to )?interrupt',
    },
    { name: 'shell-mode', status: 'unknown', region: 'footer', pattern: `${GUTTER}  Shell(?: |$)` },
    // Only the row under the box can show that it works.
    { name: 'composer', status: 'idle', region: 'footer', pattern: String.raw`^ +[^\s┃╹]` },
  ],
  dialogs: [
    {
      ...DIALOG,
      name: 'permission',
      hint: `${GUTTER} +(?:Allow once  |Confirm +Cancel)`,
      endsInOptions: true,
      across: '^ +(Allow once .*?Reject|Confirm +Cancel)',
      title: 'first-row',
    },
    {
      ...DIALOG,
      name: 'question',
      hint: `${GUTTER}  (?:⇆ tab  )?↑↓ select  enter (?:submit|confirm)`,
      title: 'last-paragraph',
    },
    {
      ...DIALOG,
      name: 'review',
      hint: `${GUTTER}  ⇆ tab  enter submit`,
      top: { pattern: '^ +Review$' },
      onlyOption: 'Submit',
      title: 'first-row',
    },
  ],
  shellDialog: {
    title: '^△ Permission required$',
    body: String.raw`^# Shell command\n\$ (?<command>[^]+)$`,
    allow: '^Allow once$',
    deny: '^Reject$',
  },
  limit: null,
  background: null,
  conversation: {
    prompt: '^  ┃ {0,2}',
    reply: '^ {5}',
    everyRow: true,
    furniture: { pattern: '^ +(?:▣ |[█▀▄ ]+$)' },
  },
  // Unlike `/exit`, this key holds no Enter that could approve a dialog.
  exit: { keys: [keyStep('C-d')], exitWaitMs: 8000 },
  navigation: {
    keys: [...BASE_KEYS, 'C-x', 'C-p', 'C-t', ...'a l t m g u r c'.split(' ')],
    leaderKey: 'C-x',
  },
  interrupt: [keyStep('Escape', 150), keyStep('Escape')],
  liveness: {
    ...SHELL_LIVENESS,
    alivePatterns: [
      '┃ +Ask anything',
      String.raw`ctrl\+p commands`,
      'Select (?:model|provider)',
      'esc interrupt',
    ],
  },
  mode: {
    key: 'BTab',
    cycle: ['default', 'plan'],
    unmarked: null,
    noteId: null,
    launch: {
      plan: { args: ['--agent', 'plan'], makeAsk: true },
      default: { args: ['--agent', 'build'], makeAsk: true },
      bypass: ['--auto'],
    },
    asking: 'default',
    indicators: [
      { mode: 'bypass', region: 'footer', pattern: `${GUTTER}  Build auto · ` },
      { mode: 'default', region: 'footer', pattern: `${GUTTER}  Build · ` },
      { mode: 'plan', region: 'footer', pattern: `${GUTTER}  Plan · ` },
    ],
  },
};
