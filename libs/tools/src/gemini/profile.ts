import { BASE_KEYS, SHELL_LIVENESS } from '../profile/common.js';
import { keyStep } from '../profile/key-sequence.js';
import type { Profile } from '../profile/profile.js';
import { ESCAPE_SLASH, SPACE_AFTER_ENDING } from '../prompt/guard-patterns.js';

const BOXED = {
  hint: '^ ?╰─+╯$',
  sides: '^ ?│|│$',
  ignore: String.raw`^ +[▲▼]$|^ +← .* →$|^ +Press Ctrl\+[A-Z] to show more`,
  cursor: '●',
  numbered: true,
  notes: true,
} as const;

export const gemini: Profile = {
  id: 'gemini',
  command: 'gemini',
  args: [],
  unsetEnv: ['GEMINI_CLI', 'GEMINI_CLI_IN_SHELL', 'GEMINI_CLI_NO_RELAUNCH'],
  processNames: ['gemini'],
  resume: { args: ['--resume', '{id}'] },
  systemPrompt: 'channel',
  modelFlags: ['--model', '-m'],
  verified: true,
  fake: false,
  pane: { columns: 120, rows: 40 },
  // It is ready in 4 s when alone, and restarts itself once a folder is trusted.
  startupMs: 90_000,
  settleMs: 1000,
  channel: 'gemini',
  reports: { tokens: true, cost: false },
  composer: {
    // It draws rules in place of the half blocks where it has no background colour.
    top: '^[▄─]{20,}$',
    bottom: '^[▀─]{20,}$',
    marker: '^ [>*](?: |$)',
    placeholders: [{ pattern: '^ [>*]   Type your message or @path/to/file$' }],
    indent: 3,
    footerRows: 12,
    fullRows: 10,
    pastePlaceholder: {
      pattern: String.raw`^\[Pasted Text: (?:(?<count>\d+) lines|(?<units>\d+) chars)(?: #\d+)?\]`,
      counts: 'lines',
    },
    // A paste that is the path of a file becomes a mention of it.
    rewrites: String.raw`[@\\"']`,
    submitEnterCount: 1,
    enterGapMs: 100,
    // Two of C-c within 3 s quit it, even when each has text to clear.
    clear: [keyStep('Escape', 150), keyStep('Escape')],
  },
  guards: [ESCAPE_SLASH, SPACE_AFTER_ENDING],
  // Its own rows over the composer start in the second column, and a reply's in the third.
  status: [
    { name: 'action-required', status: 'unknown', region: 'title', pattern: '^✋' },
    { name: 'unread-dialog', status: 'unknown', region: 'footer', pattern: '^ ?[╭│]' },
    { name: 'title-working', status: 'working', region: 'title', pattern: '^[✦⏲] ' },
    { name: 'spinner', status: 'working', region: 'header', pattern: '^ [⠁-⣿] (?!Executing Hook)' },
    {
      name: 'cancel-hint',
      status: 'working',
      region: 'header',
      pattern: String.raw`^ [^\s>].*\(esc to cancel, \d`,
    },
    {
      name: 'quit-armed',
      status: 'unknown',
      region: 'header',
      pattern: String.raw`^ Press Ctrl\+[CD] again to exit`,
    },
    {
      name: 'composer',
      status: 'idle',
      region: 'header',
      pattern: String.raw`^ (?:Shift\+Tab to |auto-accept edits |plan |YOLO )|^─{20,}$`,
    },
  ],
  dialogs: [
    {
      ...BOXED,
      name: 'review',
      hint: '^│ Enter to submit · .*╰─+╯$',
      hintRows: 3,
      onlyOption: 'Submit',
      top: { pattern: '^ +Review your answers' },
      title: 'first-row',
      detail: 'none',
    },
    {
      ...BOXED,
      name: 'question',
      heading: '^ +Answer Questions$',
      title: 'last-paragraph',
      detail: 'below',
    },
    {
      ...BOXED,
      name: 'permission',
      title: { from: '^(?:Allow execution of|Apply this change|Do you (?:want|trust)|How would you like)' },
      detail: 'none',
    },
  ],
  shellDialog: {
    title: String.raw`^Allow execution of \[Shell\]\?$`,
    body: String.raw`^\? Shell .+\n(?<command>[^]+?)(?:\nRedirection detected\. .+)?$`,
    allow: '^Allow once$',
    deny: '^No, suggest changes',
  },
  limit: {
    notice: {
      pattern: String.raw`^ ?│ +Usage limit reached for |^✕ .*exhausted your (?:daily quota|capacity)`,
    },
    menuOption: '^(?:Keep trying|Upgrade for higher limits)$',
  },
  background: null,
  conversation: {
    prompt: '^ >',
    reply: '^✦',
    margin: 1,
    furniture: { pattern: String.raw`^ .*  \? for shortcuts$|^ +Executing Hook` },
  },
  // Unlike `/quit`, these keys hold no Enter that could approve a dialog.
  exit: { keys: [keyStep('C-d', 200), keyStep('C-d')], exitWaitMs: 8000 },
  navigation: { keys: BASE_KEYS, leaderKey: null },
  interrupt: [keyStep('Escape')],
  liveness: {
    ...SHELL_LIVENESS,
    alivePatterns: ['^ ?[>❯*](?:$| +Type your message)', '^ [⠁-⣿] ', String.raw`Thinking\.\.\.`],
  },
  mode: {
    key: 'BTab',
    cycle: ['default', 'accept-edits', 'plan'],
    unmarked: null,
    noteId: null,
    launch: {
      plan: ['--approval-mode', 'plan'],
      default: ['--approval-mode', 'default'],
      'accept-edits': ['--approval-mode', 'auto_edit'],
      bypass: ['--approval-mode', 'yolo'],
    },
    asking: 'default',
    // Each row goes on to name the next mode, so only its start counts.
    indicators: [
      { mode: 'default', region: 'header', pattern: String.raw`^ Shift\+Tab to accept edits` },
      { mode: 'accept-edits', region: 'header', pattern: '^ auto-accept edits ' },
      { mode: 'plan', region: 'header', pattern: String.raw`^ plan Shift\+Tab` },
      { mode: 'bypass', region: 'header', pattern: '^ YOLO ' },
    ],
  },
};
