import type { Mode } from '#protocol';
import type { Profile } from '../profile/profile.js';

/** What starts the tool in this mode, or null when it cannot be started in it. */
export function launchFor(
  profile: Profile,
  mode: Mode,
): { args: string[]; env: Record<string, string>; makeAsk?: boolean } | null {
  const launch = profile.mode?.launch[mode];
  if (!launch) return null;
  return Array.isArray(launch)
    ? { args: launch, env: {} }
    : { args: launch.args ?? [], env: launch.env ?? {}, makeAsk: launch.makeAsk };
}
