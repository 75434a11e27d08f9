import type { Profile } from './profile.js';

/** The keys that move about any tool's menus. */
export const BASE_KEYS: string[] = [
  ...'Up Down Left Right Enter Escape Tab BTab PageUp PageDown Home End'.split(' '),
  ...'q 1 2 3 4 5 6 7 8 9 y n'.split(' '),
];

/** What a shell looks like, which is the same behind every tool. */
export const SHELL_LIVENESS: Omit<Profile['liveness'], 'alivePatterns'> = {
  aliveTailLines: 12,
  shellPromptPatterns: [
    String.raw`^(?:\(\S+\) )?[\w.-]+@[\w.-]+ \S.{0,500} ?%$`,
    String.raw`^(?:\(\S+\) )?[\w.-]+@[\w.-]+:[~/].{0,500}[$#]$`,
    String.raw`^(?:\(\S+\) )?\[[\w.-]+@[\w.-]+ [^\]]+\][$#]$`,
  ],
  shellPromptEndings: ['$', '%', '#'],
  maxShellPromptLength: 40,
  fatalPatterns: [],
  fatalRegexPatterns: [],
  unreadableIsExited: false,
};
