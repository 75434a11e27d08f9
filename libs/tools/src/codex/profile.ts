import { BASE_KEYS, SHELL_LIVENESS } from '../profile/common.js';
import { keyStep } from '../profile/key-sequence.js';
import type { Profile } from '../profile/profile.js';
import { guards } from './guards.js';

const RULE = '^─{20,}$';
const DIALOG = { title: 'first-row', cursor: '›', numbered: true, detail: 'none' } as const;

const ASKS = ['--ask-for-approval', 'on-request', '--sandbox', 'read-only'];

export const codex: Profile = {
  id: 'codex',
  command: 'codex',
  // The shared daemon outlives the pane, and runs every pane's commands in the first pane's environment.
  args: ['--no-daemon'],
  unsetEnv: [
    'CODEX_THREAD_ID',
    'CODEX_SESSION_ID',
    'CODEX_TOOL_CALL_ID',
    'CODEX_VERSION',
    'CODEX_CI',
    'CODEX_PERMISSION_PROFILE',
    'CODEX_SANDBOX',
    'CODEX_SANDBOX_NETWORK_DISABLED',
    'CODEX_MANAGED_BY_NPM',
    'CODEX_MANAGED_PACKAGE_ROOT',
    'CODEX_APPLY_PATCH_PRESERVE_LINE_ENDINGS',
  ],
  processNames: ['codex'],
  resume: { args: ['resume', '{id}'] },
  systemPrompt: 'channel',
  modelFlags: ['--model', '-m'],
  verified: true,
  fake: false,
  pane: { columns: 120, rows: 40 },
  // It is ready in under a second when alone, and takes 20 s or more when many agents start together.
  startupMs: 60_000,
  channel: 'codex',
  reports: { tokens: true, cost: false },
  composer: {
    top: RULE,
    bottom: RULE,
    marker: '^›(?: |$)',
    indent: 2,
    footerRows: 3,
    scrolled: { styled: true, pattern: String.raw`\x1b\[2m↑` },
    pastePlaceholder: { pattern: String.raw`^\[Pasted Content (?<count>\d+) chars\]`, counts: 'characters' },
    submitEnterCount: 1,
    enterGapMs: 0,
    clear: [keyStep('C-c')],
  },
  guards,
  status: [
    {
      name: 'action-required',
      status: 'unknown',
      region: 'title',
      pattern: String.raw`^\[ [!.] \] Action Required`,
    },
    { name: 'title-spinner', status: 'working', region: 'title', pattern: '^[⠁-⣿] ' },
    {
      name: 'interrupt-hint',
      status: 'working',
      region: 'footer',
      pattern: '(?:^  | · )esc to interrupt(?:  | ·|$)',
    },
    // A reply opens with the same bullet, so only the dim timer tells this row from an imitation.
    {
      name: 'timer',
      status: 'working',
      region: 'above',
      styled: true,
      pattern: String.raw`\x1b\[2m\(\d[\dhms ]{1,12}• `,
      plain: String.raw`^[•◦] [^(]{1,200}\(\d[\dhms ]{1,12}• esc to interrupt\)`,
    },
    // After a message in mid-turn, only the title shows work until the reply starts.
    { name: 'unanswered', status: 'working', region: 'above', pattern: '^› ', untitled: true },
    // It draws a composer while it loads, and the trust dialog may yet take that composer's place.
    { name: 'loading', status: 'unknown', region: 'footer-top', pattern: String.raw`^  \? for shortcuts$` },
    {
      name: 'overlay',
      status: 'unknown',
      region: 'footer',
      pattern: String.raw`^  (?:reverse-i-search:|\? / esc close)`,
    },
    { name: 'composer', status: 'idle', region: 'footer', pattern: String.raw`\S` },
    // A tall draft takes the footer's rows.
    { name: 'draft', status: 'idle', region: 'composer', pattern: String.raw`\S` },
  ],
  dialogs: [
    {
      ...DIALOG,
      name: 'permission',
      hint: '^  Press enter to confirm or esc to cancel',
      // Bold, or a line of the command could pose as the top and hide the lines before it.
      top: {
        styled: true,
        pattern: String.raw`\x1b\[1m(?:Would you like|Do you want) to `,
        plain: '^  (?:Would you like|Do you want) to ',
      },
    },
    {
      ...DIALOG,
      name: 'question',
      hint: String.raw`^  tab to add notes \| enter to submit`,
      top: { pattern: String.raw`^  Question \d+/\d+` },
      title: 'after-first-row',
      ignore: '^  esc to interrupt$',
      detail: 'beside',
    },
    { ...DIALOG, name: 'trust', hint: '^  enter continue · esc ', top: { pattern: '^  Folder access$' } },
    {
      ...DIALOG,
      name: 'hooks-review',
      hint: '^  enter confirm · esc skip$',
      top: { pattern: '^  Hooks need review$' },
    },
    {
      ...DIALOG,
      name: 'sign-in',
      hint: '^  Press enter to continue$',
      top: { pattern: '^  Choose how you want to use Codex' },
      cursor: '>',
      detail: 'below',
    },
  ],
  shellDialog: {
    title: String.raw`^Would you like to run the following command\?$`,
    body: String.raw`^(?:Environment: .+\n)?(?:Reason: [^]+?\n)??\$ (?<command>[^]+)$`,
    allow: String.raw`^Yes, proceed \(y\)$`,
    deny: '^No, and tell Codex ',
  },
  limit: { notice: { pattern: '^■ You.ve hit your usage limit' } },
  background: null,
  conversation: {
    prompt: '^›',
    reply: '^•',
    banner: '^  >_ OpenAI Codex ',
    furniture: { styled: true, pattern: String.raw`\x1b\[2m  Worked for ` },
  },
  // It lingers for about 4 s when it is quit just after a start with no network.
  exit: { keys: [keyStep('C-d')], exitWaitMs: 10_000 },
  navigation: { keys: BASE_KEYS, leaderKey: null },
  interrupt: [keyStep('Escape')],
  liveness: {
    ...SHELL_LIVENESS,
    alivePatterns: [
      '^›',
      'Do you trust',
      'Press enter to continue',
      'Skip until next version',
      '^• (?:Working|Thinking|Running)',
    ],
  },
  mode: {
    key: 'BTab',
    cycle: ['default', 'plan'],
    unmarked: 'default',
    noteId: 'codexModelCoupled',
    // Plan mode has no flag, and is the only mode that the screen names.
    launch: {
      manual: ASKS,
      // With no flags it edits a trusted folder unasked, and its config file may allow anything.
      default: ASKS,
      'accept-edits': ['--ask-for-approval', 'on-request', '--sandbox', 'workspace-write'],
      auto: ['--approve-for-me'],
      bypass: ['--dangerously-bypass-approvals-and-sandbox'],
    },
    asking: 'manual',
    indicators: [{ mode: 'plan', region: 'footer', pattern: '  Plan mode(?: [(·]|$)' }],
  },
};
