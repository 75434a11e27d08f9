import { keyStep } from '../key-sequence.js';
import type { Profile } from '../profile.js';

const RULE = '^─{20,}$';
const DIALOG = { cursor: '›', numbered: true, detail: 'none' } as const;

export const codex: Profile = {
  id: 'codex',
  command: 'codex',
  // The shared daemon outlives the pane, and runs every pane's commands in the first pane's environment.
  args: ['--no-daemon'],
  unsetEnv: ['CODEX_THREAD_ID', 'CODEX_SESSION_ID'],
  fake: false,
  pane: { columns: 120, rows: 40 },
  // It is ready in under a second when alone, and takes 20 s or more when many agents start together.
  startupMs: 60_000,
  channel: 'codex',
  composer: {
    top: RULE,
    bottom: RULE,
    marker: '^›(?: |$)',
    indent: 2,
    footerRows: 3,
    fullHeight: { share: 0.5, less: 5 },
    pastePlaceholder: { pattern: String.raw`^\[Pasted Content (?<count>\d+) chars\]`, counts: 'characters' },
    submitEnterCount: 1,
    enterGapMs: 0,
    clear: [keyStep('C-c')],
  },
  guards: [{ pattern: '^[!/]', before: ' ' }],
  status: [
    {
      name: 'action-required',
      status: 'unknown',
      region: 'title',
      pattern: String.raw`^\[ [!.] \] Action Required`,
    },
    { name: 'title-spinner', status: 'working', region: 'title', pattern: '^[⠁-⣿] ' },
    { name: 'interrupt-hint', status: 'working', region: 'footer', pattern: '(?:^  | · )esc to interrupt' },
    { name: 'composer', status: 'idle', region: 'footer', pattern: String.raw`^  \S` },
  ],
  dialogs: [
    {
      ...DIALOG,
      name: 'permission',
      hint: '^  Press enter to confirm or esc to cancel',
      top: '^  Would you like to ',
    },
    {
      ...DIALOG,
      name: 'question',
      hint: String.raw`^  tab to add notes \| enter to submit`,
      top: String.raw`^  Question \d+/\d+`,
      title: '.',
      detail: 'beside',
    },
    { ...DIALOG, name: 'trust', hint: '^  enter continue · esc ', top: '^  Folder access$' },
    { ...DIALOG, name: 'hooks-review', hint: '^  enter confirm · esc skip$', top: '^  Hooks need review$' },
    {
      ...DIALOG,
      name: 'sign-in',
      hint: '^  Press enter to continue$',
      top: '^  Choose how you want to use Codex',
      cursor: '>',
      detail: 'below',
    },
  ],
  background: null,
  conversation: { prompt: '^›', reply: '^•' },
  exit: { keys: [keyStep('C-d')], exitWaitMs: 5000 },
  mode: {
    launch: { default: [] },
    asking: 'default',
    indicators: [{ mode: 'plan', region: 'footer', pattern: '  Plan mode(?: [(·]|$)' }],
  },
};
