import { BASE_KEYS, SHELL_LIVENESS } from '../profile/common.js';
import { keyStep } from '../profile/key-sequence.js';
import type { Profile } from '../profile/profile.js';
import { guards } from './guards.js';

const RULE = '^─{20,}$';
const LIMIT_QUESTION = String.raw`^ +What do you want to do\?$`;
const LIMIT_WORDS =
  '(?:You.ve (?:hit|reached) your [^.·]{0,40}limit|You.re out of (?:extra )?usage|Usage limit reached)';
const DIALOG = { top: { pattern: RULE }, cursor: '❯', numbered: true, detail: 'none' } as const;
const PERMISSION = {
  ...DIALOG,
  title: { from: '^(?:Do you want to|Would you like to) ' },
  fence: '^╌{20,}$',
  ignore: String.raw`^ [↑↓] \d+ more lines?`,
};

export const claude: Profile = {
  id: 'claude',
  command: 'claude',
  args: [],
  unsetEnv: [
    'AI_AGENT',
    'CLAUDECODE',
    'CLAUDE_CODE_CHILD_NOTES_DIR',
    'CLAUDE_CODE_CHILD_SESSION',
    'CLAUDE_CODE_ENTRYPOINT',
    'CLAUDE_CODE_EXECPATH',
    'CLAUDE_CODE_MESSAGING_SOCKET',
    'CLAUDE_CODE_MESSAGING_TOKEN',
    'CLAUDE_CODE_PERSONS_COREDUMP_FILTER',
    'CLAUDE_CODE_SESSION_ATTENDED',
    'CLAUDE_CODE_SESSION_ID',
    'CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS',
    'CLAUDE_EFFORT',
    'CLAUDE_PID',
  ],
  processNames: ['claude', 'claude.exe'],
  resume: { args: ['--resume', '{id}'] },
  systemPrompt: { flag: '--append-system-prompt-file', takes: 'file' },
  modelFlags: ['--model'],
  verified: true,
  fake: false,
  pane: { columns: 120, rows: 40 },
  // It is ready in under a second when alone, and takes 20 s or more when many agents start together.
  startupMs: 60_000,
  channel: 'claude',
  reports: { tokens: true, cost: true },
  composer: {
    // The top rule also carries the session's name and the count of rows scrolled away.
    top: '^─.{18,}─$',
    bottom: RULE,
    marker: String.raw`^❯(?:\s|$)`,
    indent: 2,
    footerRows: 12,
    scrolled: { pattern: String.raw`^─+ ↑ \d+ more` },
    pastePlaceholder: {
      pattern: String.raw`^\[Pasted text #\d+(?: \+(?<count>\d+) lines?)?\]`,
      counts: 'newlines',
    },
    submitEnterCount: 1,
    enterGapMs: 0,
    clear: [keyStep('C-c')],
  },
  guards,
  status: [
    { name: 'unread-dialog', status: 'unknown', region: 'above', pattern: '^[─╌]{20,}$' },
    { name: 'interrupt-hint', status: 'working', region: 'footer', pattern: '(?:^  | · )esc to interrupt' },
    { name: 'spinner', status: 'working', region: 'above', pattern: '^[·✢✳✶✻✽*] [^…]+…' },
    // While text streams and the composer holds a draft, its grey marker is the only sign of work.
    {
      name: 'grey-marker',
      status: 'working',
      region: 'composer',
      styled: true,
      pattern: String.raw`^\x1b\[38;5;248m❯`,
    },
    {
      name: 'quit-armed',
      status: 'unknown',
      region: 'footer',
      pattern: String.raw`^  ctrl\+[cd] again to exit`,
    },
    { name: 'composer', status: 'idle', region: 'footer', pattern: '^  (?:⏸ |⏵⏵ |paste again to expand)' },
  ],
  dialogs: [
    { ...PERMISSION, name: 'permission', hint: '^ (?:tab to amend · )?esc to cancel' },
    {
      ...PERMISSION,
      name: 'dialog-behind-draft',
      hint: '^ +Send or clear your message to answer',
      overComposer: true,
    },
    {
      ...PERMISSION,
      name: 'plan',
      hint: String.raw`^   ctrl\+g to edit in .* esc to cancel$`,
      top: { pattern: '^▔{20,}$' },
      detail: 'below',
    },
    {
      ...DIALOG,
      name: 'question',
      hint: '^  ↑/↓ to navigate · (?:←/→ to switch · )?enter to (?:select|submit) ',
      top: { pattern: '^  Ask (?:·| )' },
      title: 'after-first-row',
      detail: 'below',
    },
    {
      ...DIALOG,
      name: 'limit-options',
      hint: '^ +enter to confirm · esc to cancel$',
      top: { pattern: LIMIT_QUESTION },
      heading: LIMIT_QUESTION,
      title: 'first-row',
    },
    {
      ...DIALOG,
      name: 'start-up',
      hint: '^ +enter to confirm · esc to cancel$',
      title: 'first-row',
      numbered: false,
    },
  ],
  shellDialog: {
    title: String.raw`^Do you want to proceed\?$`,
    body: String.raw`^Bash command\n`,
    allow: '^Yes$',
    deny: '^No$',
  },
  limit: {
    notice: {
      styled: true,
      pattern: String.raw`^(?:\x1b\[[\d;]+m){0,4}  ⎿\s+\x1b\[38;5;\d+m${LIMIT_WORDS}`,
      plain: String.raw`^  ⎿\s+${LIMIT_WORDS}`,
    },
    menuOption: '^(?:Stop and wait for limit to reset|Wait here, then continue automatically)',
  },
  background: {
    region: 'footer',
    pattern: String.raw`^  [⏸⏵][^·]+· (?:esc to interrupt · )?(\d+ [a-z][^·]*?)(?: ·|  |$)`,
  },
  conversation: {
    prompt: '^❯',
    reply: '^[●⏺]',
    banner: String.raw`^ \S+ +Claude Code v\d`,
    // Indented rows that start in grey: summaries of tool calls, tips and hints.
    furniture: {
      styled: true,
      pattern: String.raw`^(?:\x1b\[[\d;]+m){0,4} +\x1b\[38;5;248m|^\x1b\[38;5;248m(?:\x1b\[49m)? `,
    },
  },
  // Unlike `/exit`, these keys hold no Enter that could approve a dialog. It quits within a second.
  exit: { keys: [keyStep('C-d'), keyStep('C-d')], exitWaitMs: 5000 },
  navigation: { keys: [...BASE_KEYS, 's'], leaderKey: null },
  interrupt: [keyStep('Escape')],
  liveness: {
    ...SHELL_LIVENESS,
    alivePatterns: ['^[>❯]', 'esc to interrupt'],
    fatalPatterns: ['inside another Claude Code session'],
    fatalRegexPatterns: ['^Error:.*Claude Code'],
  },
  mode: {
    key: 'BTab',
    cycle: ['auto', 'manual', 'accept-edits', 'plan'],
    unmarked: null,
    noteId: null,
    launch: {
      plan: ['--permission-mode', 'plan'],
      'dont-ask': ['--permission-mode', 'dontAsk'],
      manual: ['--permission-mode', 'manual'],
      'accept-edits': ['--permission-mode', 'acceptEdits'],
      auto: ['--permission-mode', 'auto'],
      bypass: ['--permission-mode', 'bypassPermissions'],
    },
    asking: 'manual',
    indicators: [
      { mode: 'accept-edits', region: 'footer', pattern: '^  ⏵⏵ accept edits on' },
      { mode: 'auto', region: 'footer', pattern: '^  ⏵⏵ auto mode on' },
      { mode: 'plan', region: 'footer', pattern: '^  ⏸ plan mode on' },
      { mode: 'manual', region: 'footer', pattern: '^  ⏸ manual mode on' },
      { mode: 'dont-ask', region: 'footer', pattern: "^  ⏵⏵ don't ask on" },
      { mode: 'bypass', region: 'footer', pattern: '^  ⏵⏵ bypass permissions on' },
    ],
  },
};
