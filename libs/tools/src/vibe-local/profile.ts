import { BASE_KEYS, SHELL_LIVENESS } from '../profile/common.js';
import { keyStep } from '../profile/key-sequence.js';
import type { Profile } from '../profile/profile.js';
import { ESCAPE_SLASH } from '../prompt/guard-patterns.js';

const MARKER = String.raw`^ctx:\d+% ?[>❯›](?: |$)`;

/**
 * From reference values. Its `-y` waives every permission prompt, so only a person may add it. Those prompts
 * are not described, so they read `unknown` and get no keys.
 */
export const vibeLocal: Profile = {
  id: 'vibe-local',
  command: 'vibe-local',
  args: [],
  unsetEnv: [],
  processNames: ['vibe-local', 'vibe-coder'],
  resume: null,
  verified: false,
  fake: false,
  pane: { columns: 200, rows: 1000 },
  startupMs: 60_000,
  channel: null,
  reports: { tokens: false, cost: false },
  composer: {
    // It reads a plain line. Once that is sent, whatever it prints in the first column ends the composer.
    top: null,
    bottom: null,
    marker: MARKER,
    indent: 2,
    footerRows: 0,
    pastePlaceholder: null,
    // Its first Enter only adds a newline.
    submitEnterCount: 2,
    enterGapMs: 100,
    clear: [keyStep('C-c')],
  },
  guards: [{ pattern: String.raw`^(\s*)!`, replace: String.raw`$1\!` }, ESCAPE_SLASH],
  status: [
    { name: 'spinner', status: 'working', region: 'composer', pattern: '^ *[⠁-⣿] ' },
    // With no box, the rows under a prompt that has been sent may be a question.
    {
      name: 'output',
      status: 'unknown',
      region: 'composer',
      styled: true,
      pattern: String.raw`^(?!.*ctx:\d).*[?\]:] *$`,
    },
    { name: 'composer', status: 'idle', region: 'composer', styled: true, pattern: 'ctx:' },
  ],
  dialogs: [],
  limit: null,
  background: null,
  conversation: { prompt: MARKER, reply: '^(?!ctx:)', everyRow: true },
  exit: { keys: [keyStep('C-c', 300), keyStep('C-c')], exitWaitMs: 500 },
  navigation: { keys: BASE_KEYS, leaderKey: null },
  interrupt: [keyStep('C-c')],
  liveness: { ...SHELL_LIVENESS, alivePatterns: [MARKER, '[⠁-⣿]', 'Thinking', 'Running', 'Executing'] },
  mode: null,
};
