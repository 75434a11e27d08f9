import { newId, type Choice } from '#protocol';
import type { Dialog, PermissionReading } from '#tools';

function isSameDialog(choice: Choice, { title, body, options }: Dialog): boolean {
  return (
    JSON.stringify([choice.title, choice.body, choice.options]) === JSON.stringify([title, body, options])
  );
}

/**
 * A choice keeps its id only while its dialog stays up, so an answer cannot land on a later look-alike. It
 * may gain its command late. If that command is then put in doubt, an answer that relies on it must go stale.
 */
export function choiceFor(
  dialog: Dialog | null,
  reading: PermissionReading,
  before: Choice | null,
): Choice | null {
  if (!dialog) return null;
  const permission = typeof reading === 'object' ? reading : undefined;
  if (before && isSameDialog(before, dialog)) {
    if (!before.permission) return permission ? { ...before, permission } : before;
    // A channel can know of the answer while the screen still shows the dialog.
    if (reading === 'unknown' || permission?.command === before.permission.command) return before;
  }
  const { title, body, options } = dialog;
  return { id: newId('choice'), title, body, options, ...(permission && { permission }) };
}
