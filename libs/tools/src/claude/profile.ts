import { keyStep, literalStep } from '../key-sequence.js';
import type { Profile } from '../profile.js';

const RULE = '^─{20,}$';
const DIALOG = { top: RULE, cursor: '❯', numbered: true, detail: 'none' } as const;

export const claude: Profile = {
  id: 'claude',
  command: 'claude',
  args: [],
  unsetEnv: ['CLAUDECODE', 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_PID'],
  fake: false,
  pane: { columns: 120, rows: 40 },
  // It is ready in under a second when alone, and takes 20 s or more when many agents start together.
  startupMs: 60_000,
  channel: 'claude',
  composer: {
    top: RULE,
    bottom: RULE,
    marker: String.raw`^❯(?:\s|$)`,
    indent: 2,
    footerRows: 12,
    fullHeight: { share: 0.5, less: 5 },
    pastePlaceholder: {
      pattern: String.raw`^\[Pasted text #\d+(?: \+(?<count>\d+) lines?)?\]`,
      counts: 'newlines',
    },
    submitEnterCount: 1,
    enterGapMs: 0,
    clear: [keyStep('C-c')],
  },
  guards: [
    { pattern: '^[!/]', before: ' ' },
    { pattern: String.raw`\\$`, after: ' ' },
  ],
  status: [
    { name: 'interrupt-hint', status: 'working', region: 'footer', pattern: '(?:^  | · )esc to interrupt' },
    { name: 'spinner', status: 'working', region: 'above', pattern: '^[·✢✳✶✻✽*] [^…]+…' },
    { name: 'composer', status: 'idle', region: 'footer', pattern: '^  (?:⏸ |⏵⏵ |paste again to expand)' },
  ],
  dialogs: [
    { ...DIALOG, name: 'permission', hint: '^ tab to amend · esc to cancel', title: '^Do you want to ' },
    {
      ...DIALOG,
      name: 'dialog-behind-draft',
      hint: '^ +Send or clear your message to answer',
      title: '^Do you want to ',
      overComposer: true,
    },
    {
      ...DIALOG,
      name: 'question',
      hint: '^ +↑/↓ to navigate · enter to select',
      title: '.',
      detail: 'below',
    },
    { ...DIALOG, name: 'start-up', hint: '^ +enter to confirm · esc to cancel$', numbered: false },
  ],
  background: { region: 'footer', pattern: String.raw` · (\d+ shells?)` },
  conversation: { prompt: '^❯', reply: '^[●⏺]' },
  exit: { keys: [literalStep('/exit', 100), keyStep('Enter')], exitWaitMs: 5000 },
  mode: {
    launch: {
      plan: ['--permission-mode', 'plan'],
      'dont-ask': ['--permission-mode', 'dontAsk'],
      manual: ['--permission-mode', 'manual'],
      'accept-edits': ['--permission-mode', 'acceptEdits'],
      auto: ['--permission-mode', 'auto'],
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
