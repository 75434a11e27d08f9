import { BASE_KEYS, SHELL_LIVENESS } from '../profile/common.js';
import { keyStep } from '../profile/key-sequence.js';
import type { Profile } from '../profile/profile.js';
import {
  END_QUIT_WORD,
  ESCAPE_SLASH,
  SPACE_AFTER_ENDING,
  TRIM_BLANK_ENDING,
} from '../prompt/guard-patterns.js';

const RULE = '^─{20,}$';
const TOOL_CALL = {
  hint: String.raw`^  \S{1,2} +Waiting for user confirmation`,
  top: { pattern: String.raw`^  \? \S` },
  ignore: '^Press ctrl-s to show more lines$',
  numbered: true,
  notes: true,
} as const;

/** The mode opens the footer's row, or follows the hints that are shown during a turn. */
const mode = (words: string) =>
  ({ region: 'footer', pattern: `^  (?:Enter to steer · .* · )?${words}` }) as const;

export const qwen: Profile = {
  id: 'qwen',
  command: 'qwen',
  args: [],
  unsetEnv: [
    'QWEN_CODE',
    'QWEN_CODE_AGENT_ID',
    'QWEN_CODE_CLI',
    'QWEN_CODE_LAUNCHER_PID',
    'QWEN_CODE_MANAGED_NPM_PIN',
    'QWEN_CODE_MANAGED_NPM_ROOT',
    'QWEN_CODE_MESSAGING_SOCKET',
    'QWEN_CODE_MESSAGING_TOKEN',
    'QWEN_CODE_MODEL',
    'QWEN_CODE_MODEL_IDENTITY',
    'QWEN_CODE_NO_RELAUNCH',
    'QWEN_CODE_PRIVATE_RELAUNCH_ENV_PROVENANCE',
    'QWEN_CODE_PROJECT_DIR',
    'QWEN_CODE_PROMPT_ID',
    'QWEN_CODE_SESSION_ID',
    'QWEN_CODE_STARTUP_VERSION',
  ],
  // Its children run a script called `cli`, a name too common to tell it by.
  processNames: ['qwen', 'cli-entry'],
  resume: { args: ['--resume', '{id}'] },
  systemPrompt: { flag: '--append-system-prompt', takes: 'text' },
  modelFlags: ['--model', '-m'],
  verified: true,
  fake: false,
  pane: { columns: 120, rows: 40 },
  // It is ready in 8 s when alone, and takes 20 s or more when many agents start together.
  startupMs: 90_000,
  channel: 'qwen',
  reports: { tokens: true, cost: false },
  aside: { scrollBar: '│█' },
  composer: {
    // The top rule also carries the session's name.
    top: '^─.{18,}─$',
    bottom: RULE,
    marker: '^[>*](?: |$)',
    placeholders: [
      { pattern: '^[>*]   Type your message or @path/to/file$' },
      // A suggestion: the underlined cursor is on its first character, and a colour starts right after.
      { styled: true, pattern: String.raw`^\S* \x1b\[4m(?:\x1b\[39m)?.\x1b\[0m\x1b\[38;` },
    ],
    indent: 2,
    footerRows: 12,
    fullRows: 10,
    pastePlaceholder: {
      pattern: String.raw`^\[Pasted Content (?<count>\d+) chars\](?: #\d+)?`,
      counts: 'characters',
    },
    // A paste that is the path of a file becomes a mention of it.
    rewrites: String.raw`[@\\"']`,
    submitEnterCount: 1,
    // An Enter within 200 ms of a large paste sends the placeholder in place of the text.
    enterGapMs: 300,
    clear: [keyStep('C-c')],
  },
  guards: [TRIM_BLANK_ENDING, ESCAPE_SLASH, END_QUIT_WORD, SPACE_AFTER_ENDING],
  status: [
    { name: 'action-required', status: 'unknown', region: 'title', pattern: '^✳' },
    { name: 'title-working', status: 'working', region: 'title', pattern: '^[◐◑◒◓]' },
    { name: 'steer-hint', status: 'working', region: 'footer', pattern: '^  Enter to steer' },
    // Bullets share the spinner's column, and the rest of a reply is further in.
    {
      name: 'spinner',
      status: 'working',
      region: 'header',
      pattern: String.raw`^  (?:\.{1,2}|[⠁-⣿]) .*esc to cancel\)`,
    },
    { name: 'loading', status: 'unknown', region: 'footer', pattern: String.raw`^  \S{1,2} +Initializing` },
    {
      name: 'quit-armed',
      status: 'unknown',
      region: 'footer',
      pattern: String.raw`^  Press Ctrl\+[CD] again to exit`,
    },
    { name: 'composer', status: 'idle', region: 'footer', pattern: String.raw`\S` },
  ],
  dialogs: [
    { ...TOOL_CALL, name: 'permission', title: 'last-paragraph', cursor: '›', detail: 'none' },
    { ...TOOL_CALL, name: 'question', title: 'last-paragraph', cursor: '❯', detail: 'below' },
    {
      name: 'provider',
      hint: '^  └─+┘$',
      sides: '^  │|│$',
      paragraphs: { after: '^ +Connect a Provider$', before: '^ +─+$' },
      title: 'first-row',
      cursor: '›',
      numbered: false,
      detail: 'below',
    },
    {
      name: 'boxed',
      // The trust dialog is wider than the room it has, which cuts off its right side.
      hint: '^ *[╰└]─+[╯┘]?$',
      sides: '^ *│|│$',
      title: 'first-row',
      cursor: '›',
      numbered: true,
      notes: true,
      detail: 'none',
    },
  ],
  shellDialog: {
    title: '^Allow execution of: ',
    body: String.raw`^\? Shell .+\n(?<tail>[^]+)$`,
    allow: '^Yes, allow once$',
    deny: '^No, suggest changes',
  },
  limit: { notice: { pattern: '^  ✕.*(?:Quota exhausted|quota exceeded)' } },
  background: null,
  conversation: { prompt: '^  >', reply: '^  ◆', margin: 2, banner: '^ +[▄█╚┌]' },
  // Unlike `/quit`, these keys hold no Enter that could approve a dialog.
  // It takes two within a second, but counts those that it reads together as one, as it does when it is busy.
  exit: {
    keys: [keyStep('C-d', 300), keyStep('C-d', 700), keyStep('C-d', 700), keyStep('C-d')],
    exitWaitMs: 8000,
  },
  navigation: { keys: BASE_KEYS, leaderKey: null },
  interrupt: [keyStep('Escape')],
  liveness: {
    ...SHELL_LIVENESS,
    alivePatterns: [
      '^[>*](?:$| +Type your message)',
      String.raw`esc to cancel\)`,
      'Waiting for user confirmation',
    ],
  },
  mode: {
    key: 'BTab',
    cycle: ['manual', 'accept-edits', 'auto', 'bypass', 'plan'],
    unmarked: null,
    noteId: null,
    launch: {
      plan: ['--approval-mode', 'plan'],
      manual: ['--approval-mode', 'default'],
      'accept-edits': ['--approval-mode', 'auto-edit'],
      auto: ['--approval-mode', 'auto'],
      bypass: ['--approval-mode', 'yolo'],
    },
    asking: 'manual',
    indicators: [
      { mode: 'manual', ...mode(String.raw`⏸\S? Ask permissions`) },
      { mode: 'accept-edits', ...mode('auto-accept edits') },
      { mode: 'auto', ...mode('Auto mode') },
      { mode: 'bypass', ...mode('YOLO mode') },
      { mode: 'plan', ...mode('plan mode') },
    ],
  },
};
