import type { Controls } from '#protocol';
import type { Profile } from '#tools';

export function controlsOf(
  { navigation, mode }: Profile,
  { allowBypass }: { allowBypass: boolean },
): Controls {
  const modes = (mode?.cycle ?? []).filter((each) => allowBypass || each !== 'bypass');
  return { ...navigation, modes, noteId: mode?.noteId ?? null };
}
