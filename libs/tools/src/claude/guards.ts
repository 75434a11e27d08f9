import type { Profile } from '../profile/profile.js';
import { COMMAND_SLASH, IMAGE_ENDING } from '../prompt/guard-patterns.js';

const INVISIBLE = String.raw`\p{Default_Ignorable_Code_Point}`;

export const guards: Profile['guards'] = [
  // It removes these itself, which would uncover a command behind them. Joiners and direction marks stay
  // where they touch a script or an emoji that needs them.
  { pattern: String.raw`[\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufeff]`, replace: '' },
  { pattern: String.raw`(?<!\P{ASCII})${INVISIBLE}+(?!\P{ASCII})`, replace: '' },
  // Paths to images, with nothing after them, turn into attachments.
  { pattern: String.raw`^\s*["']?[/~.][^]*${IMAGE_ENDING}`, replace: '$& .' },
  { pattern: `^${INVISIBLE}*!`, replace: ' $&' },
  // It trims a prompt before it looks for a command or a word that quits, so a space does not stop these.
  { pattern: String.raw`^([\s${INVISIBLE}]*)${COMMAND_SLASH}`, replace: String.raw`$1\/` },
  { pattern: String.raw`^\s*(?:exit|quit|:w?q!?)(?=\s*$)`, replace: '$&.' },
  // Enter would add a line after a backslash, or pick a completion for a file or an emoji.
  { pattern: String.raw`\\$|(?:^|\s)[@:]\S*$`, replace: '$& ' },
];
