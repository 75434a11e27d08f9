import { regex } from '../profile/pattern.js';
import type { Profile } from '../profile/profile.js';
import type { Dialog } from './reading.js';

/**
 * The one next key towards picking an option; the caller reads the screen again after each. It walks with the
 * arrows in every tool: digits do nothing in an unnumbered list and become text in a free-text option.
 */
export function keyForOption(
  { escapeOption }: Profile,
  dialog: Dialog,
  optionId: string,
): { key: string; confirms: boolean } | null {
  const from = dialog.options.findIndex((option) => option.id === dialog.highlighted);
  const to = dialog.options.findIndex((option) => option.id === optionId);
  if (from < 0 || to < 0) return null;
  if (escapeOption && regex(escapeOption).test(dialog.options[to]!.label))
    return { key: 'Escape', confirms: true };
  if (from === to) return { key: 'Enter', confirms: true };
  const [back, on] = dialog.across ? (['Left', 'Right'] as const) : (['Up', 'Down'] as const);
  return { key: to > from ? on : back, confirms: false };
}
