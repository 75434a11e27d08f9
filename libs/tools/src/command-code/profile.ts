import { BASE_KEYS, SHELL_LIVENESS } from '../profile/common.js';
import { keyStep } from '../profile/key-sequence.js';
import type { Profile } from '../profile/profile.js';
import { ESCAPE_SLASH, SPACE_AFTER_ENDING } from '../prompt/guard-patterns.js';

const RULE = '^─{20,}$';
const DIALOG = { top: { pattern: RULE }, flush: true, cursor: '❯', numbered: true, detail: 'none' } as const;
const QUESTION = { ...DIALOG, title: 'last-paragraph', detail: 'below' } as const;

/** It collapses a paste that is longer than this. */
const LONGEST_SHOWN = 300;

export const commandCode: Profile = {
  id: 'command-code',
  command: 'command-code',
  // An update would replace the program under a running session.
  args: ['--no-auto-update', '--skip-onboarding'],
  unsetEnv: ['COMMANDCODE_SCRATCHPAD', 'COMMAND_CODE_RIPGREP_PATH'],
  processNames: ['command-code', 'commandcode', 'cmdc'],
  resume: { args: ['--resume', '{id}'] },
  systemPrompt: 'channel',
  modelFlags: ['--model', '-m'],
  verified: true,
  fake: false,
  pane: { columns: 120, rows: 40 },
  // It is ready in 5 s when alone, and takes 20 s or more when many agents start together.
  startupMs: 90_000,
  leavings: ['.commandcode/taste/taste.md'],
  channel: 'command-code',
  reports: { tokens: true, cost: false },
  composer: {
    top: RULE,
    bottom: RULE,
    marker: '^❯(?: |$)',
    placeholders: [{ pattern: String.raw`^❯ Ask your question\.\.\.$` }],
    indent: 0,
    footerRows: 12,
    // It opens with the first characters of the paste.
    pastePlaceholder: { pattern: String.raw`^\[[^]{0,40}… \+(?<count>\d+)L\]`, counts: 'lines' },
    submitEnterCount: 1,
    enterGapMs: 50,
    clear: [keyStep('C-c')],
  },
  guards: [
    ESCAPE_SLASH,
    SPACE_AFTER_ENDING,
    // Its box outgrows the pane, and does not indent a line that looks like its rule. Final spaces
    // make such a paste long enough to collapse.
    {
      pattern: String.raw`^(?=[^]{0,${LONGEST_SHOWN}}$)(?:(?:.*\n){16}|[^]*\n─{20})[^]*`,
      replace: `$&${' '.repeat(LONGEST_SHOWN)}`,
    },
  ],
  status: [
    // The spinner starts in the second column, and a reply's text in the third.
    {
      name: 'spinner',
      status: 'working',
      region: 'header',
      pattern: String.raw`^ \S [^…]{1,200}… +esc to interrupt|^ [·○◇☆✧⌘] \S+…`,
    },
    {
      name: 'quit-armed',
      status: 'unknown',
      region: 'footer',
      pattern: String.raw`^  Press Ctrl\+[CD] again to exit`,
    },
    {
      name: 'composer',
      status: 'idle',
      region: 'footer',
      pattern: String.raw`^  (?:\? for shortcuts|» |plan mode)`,
    },
    // Any typing, even a space, takes the footer away.
    {
      name: 'draft',
      status: 'idle',
      region: 'composer',
      styled: true,
      pattern: String.raw`❯(?!.*sk your question\.\.\.)`,
    },
  ],
  dialogs: [
    {
      ...DIALOG,
      name: 'permission',
      hint: String.raw`^↑/↓ navigate · enter select(?:.*\(Docs ↗\)|[^$%#]*)$`,
      hintRows: 2,
      title: 'first-row',
    },
    { ...DIALOG, name: 'trust', hint: '^↑/↓ to navigate · enter to select', title: 'first-row' },
    {
      ...QUESTION,
      name: 'question',
      hint: String.raw`^[❯ ] \d+\. Type something\.\.\.$`,
      endsInOptions: true,
    },
    { ...QUESTION, name: 'questions', hint: String.raw`^Enter to select \| .*Esc to cancel$`, hintRows: 2 },
    { ...DIALOG, name: 'review', hint: '^← to go back and edit$', title: 'first-row' },
  ],
  shellDialog: {
    title: '^Execute Shell Command$',
    body: String.raw`^Command Code needs to execute\s(?<command>[^]+)\.\nPress \[ctrl\+e\] to explain this command$`,
    allow: '^Yes$',
    deny: '^No, tell Command Code ',
  },
  limit: { notice: { pattern: '^⚠.*(?:You.ve reached .{0,60}limit|[Uu]sage limit)' } },
  background: null,
  conversation: { prompt: '^❯', reply: '^⠶', margin: 1, banner: '^ +█' },
  // Unlike `/exit`, these keys hold no Enter that could approve a dialog.
  exit: { keys: [keyStep('C-c', 200), keyStep('C-c')], exitWaitMs: 5000 },
  navigation: { keys: [...BASE_KEYS, 's', 'C-a'], leaderKey: null },
  interrupt: [keyStep('Escape')],
  liveness: {
    ...SHELL_LIVENESS,
    // Its echoed prompts open with the composer's marker too, and stay after it quits.
    alivePatterns: [
      '^❯(?:$| Ask your question)',
      String.raw`^  (?:» |plan mode|\? for shortcuts)`,
      'esc to interrupt',
    ],
  },
  mode: {
    key: 'BTab',
    cycle: ['default', 'accept-edits', 'plan', 'bypass'],
    unmarked: null,
    noteId: null,
    launch: {
      plan: ['--permission-mode', 'plan'],
      default: ['--permission-mode', 'standard'],
      'accept-edits': ['--permission-mode', 'accept-edits'],
      bypass: ['--yolo'],
    },
    asking: 'default',
    indicators: [
      { mode: 'accept-edits', region: 'footer', pattern: '^  » accept edits on' },
      { mode: 'bypass', region: 'footer', pattern: '^  » permission bypass on' },
      { mode: 'dont-ask', region: 'footer', pattern: "^  » don't-ask on" },
      { mode: 'plan', region: 'footer', pattern: '^  plan mode' },
      // Every mode has this row, and the others put their own over it.
      { mode: 'default', region: 'footer-top', pattern: String.raw`^  \? for shortcuts` },
    ],
  },
};
