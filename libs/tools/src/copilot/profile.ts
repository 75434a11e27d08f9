import { BASE_KEYS, SHELL_LIVENESS } from '../profile/common.js';
import { keyStep } from '../profile/key-sequence.js';
import type { Profile } from '../profile/profile.js';
import {
  COMMAND_SLASH,
  END_QUIT_WORD,
  SPACE_AFTER_ENDING,
  TRIM_BLANK_ENDING,
} from '../prompt/guard-patterns.js';

const RULE = '^─{20,}$';

/** One of the parts of the footer's first row. */
const segment = (words: string) => ({ region: 'footer', pattern: `(?:^ | · )${words}(?: ·|  |$)` }) as const;

export const copilot: Profile = {
  id: 'copilot',
  command: 'copilot',
  args: [],
  unsetEnv: [
    'COPILOT_AGENT_SESSION_ID',
    'COPILOT_CLI',
    'COPILOT_CLI_BINARY_VERSION',
    'COPILOT_CLI_RESOLVED_DIST_DIR',
    'COPILOT_LOADER_PID',
  ],
  processNames: ['copilot', 'npm-loader'],
  resume: { args: ['--resume={id}'] },
  systemPrompt: {
    env: 'COPILOT_CUSTOM_INSTRUCTIONS_DIRS',
    takes: 'folders',
    file: '.github/instructions/muster.instructions.md',
    unless: ['--no-custom-instructions'],
  },
  modelFlags: ['--model'],
  verified: true,
  fake: false,
  pane: { columns: 120, rows: 40 },
  // Its first start unpacks over 200 MB into the home directory.
  startupMs: 90_000,
  channel: 'copilot',
  reports: { tokens: true, cost: false },
  aside: { scrollBar: '┃' },
  composer: {
    top: RULE,
    bottom: RULE,
    marker: '^❯(?: |$)',
    indent: 2,
    footerRows: 3,
    // It grows to ten rows, yet shows as few as four of a long line that has scrolled.
    fullRows: 4,
    pastePlaceholder: {
      pattern: String.raw`^\[(?:Paste #\d+ - (?<count>\d+) lines?|Saved pasted content to workspace \((?<kilobytes>[\d.]+) KB\) id=\d+)\]`,
      counts: 'lines',
    },
    // It blanks the characters that draw boxes.
    rewrites: '[─-╿]',
    submitEnterCount: 1,
    enterGapMs: 0,
    clear: [keyStep('C-c')],
  },
  guards: [
    TRIM_BLANK_ENDING,
    // It runs a `!` even after a space.
    { pattern: String.raw`^(\s*)!`, replace: String.raw`$1\!` },
    { pattern: `^${COMMAND_SLASH}`, replace: ' $&' },
    END_QUIT_WORD,
    SPACE_AFTER_ENDING,
    // Enter would pick a completion for an issue.
    { pattern: String.raw`(?:^|\s)#\S*$`, replace: '$& ' },
  ],
  status: [
    { name: 'loading', status: 'unknown', region: 'footer', pattern: String.raw`^ \S Loading` },
    { name: 'quit-armed', status: 'unknown', region: 'footer', pattern: String.raw`^ ctrl\+c again to exit` },
    {
      name: 'interrupt-hint',
      status: 'working',
      region: 'footer',
      pattern: String.raw`^ [○◎◉●] \S|esc (?:again to )?interrupt`,
    },
    { name: 'composer', status: 'idle', ...segment('(?:Interactive|Plan|Autopilot|/ commands|@ files)') },
  ],
  dialogs: [
    {
      name: 'permission',
      hint: '^╰─+╯$',
      sides: '^│|│$',
      title: { from: '^(?:Do you|Would you|Allow) ' },
      cursor: '❯',
      numbered: true,
      notes: true,
      detail: 'none',
    },
    {
      name: 'question',
      hint: '^ ↑/↓ select · enter accept .* ─{20,}$',
      hintRows: 3,
      top: { pattern: RULE },
      title: 'after-first-row',
      cursor: '❯',
      numbered: false,
      detail: 'below',
    },
  ],
  shellDialog: {
    title: String.raw`^Do you want to run this command\?$`,
    body: String.raw`^.+\n(?<command>[^]+)$`,
    allow: '^Yes$',
    deny: '^No, and tell Copilot ',
  },
  escapeOption: String.raw`^No\b.*\(Esc to stop\)$`,
  limit: {
    notice: {
      pattern: '^ ✗ .*You.ve (?:(?:hit|reached) (?:your|the) .{0,30}limit|run out of your)',
    },
  },
  background: null,
  conversation: {
    prompt: '^ ❯',
    reply: '^ ●',
    margin: 1,
    furniture: {
      pattern:
        '^ ● (?:Tip: |Folder .* to trusted folders|Operation cancelled by user|MCP Servers reloaded|No copilot-instructions)|^   └ ',
    },
    suffix: String.raw`  \d\d:\d\d$`,
  },
  // Unlike `/exit`, this key holds no Enter that could approve a dialog.
  exit: { keys: [keyStep('C-d')], exitWaitMs: 8000 },
  navigation: { keys: BASE_KEYS, leaderKey: null },
  interrupt: [keyStep('Escape', 150), keyStep('Escape')],
  liveness: {
    ...SHELL_LIVENESS,
    alivePatterns: ['^[>❯?](?: |$)', '/ commands', String.raw`\? help`, 'esc interrupt'],
  },
  mode: {
    key: 'BTab',
    cycle: ['default', 'plan', 'autopilot'],
    unmarked: null,
    noteId: null,
    launch: {
      plan: ['--mode', 'plan'],
      default: ['--mode', 'interactive'],
      autopilot: ['--mode', 'autopilot'],
      bypass: ['--allow-all'],
    },
    asking: 'default',
    indicators: [
      { mode: 'autopilot', ...segment('Autopilot') },
      { mode: 'plan', ...segment('Plan') },
      { mode: 'bypass', ...segment('Interactive · Allow All') },
      { mode: 'default', ...segment('Interactive · Manual Approval') },
    ],
  },
};
