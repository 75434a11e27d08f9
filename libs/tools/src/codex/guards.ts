import type { Profile } from '../profile/profile.js';
import { COMMAND_SLASH, IMAGE_ENDING, TRIM_BLANK_ENDING } from '../prompt/guard-patterns.js';

export const guards: Profile['guards'] = [
  TRIM_BLANK_ENDING,
  // One path to an image, bare, quoted or with escaped spaces, turns into an attachment.
  { pattern: String.raw`^\s*(?!https?:)(?:\S+|["'].+|[^\s\\]+\\ .*)${IMAGE_ENDING}`, replace: '$& .' },
  { pattern: `^(?:!|${COMMAND_SLASH})`, replace: ' $&' },
  // Enter would pick a completion for a file or a skill.
  { pattern: String.raw`(?:^|\s)[@$]\S*$`, replace: '$& ' },
];
