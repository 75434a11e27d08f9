import { MODES, Refusal, type Mode } from '#protocol';
import { launchFor, type Profile } from '#tools';
import type { WorkerConfig } from '../../config.js';
import { requireAllowed } from '../keys/set-mode.js';

export interface ModeLaunch {
  args: string[];
  env: Record<string, string>;
  makeAsk?: boolean;
  /** A mode that has no launch flag. The tool starts in its asking mode, and takes no turn before it is there. */
  target: Mode | null;
}

export function launchMode(
  profile: Profile,
  asked: Mode | undefined,
  { share, allowBypass }: Pick<WorkerConfig, 'share' | 'allowBypass'>,
): ModeLaunch {
  const modes = profile.mode;
  const mode = asked ?? (share ? modes?.asking : undefined);
  if (!mode) return { args: [], env: {}, target: null };
  requireAllowed(mode, allowBypass);

  const direct = launchFor(profile, mode);
  if (direct) return { ...direct, target: null };
  if (modes?.cycle.includes(mode)) return { ...launchFor(profile, modes.asking)!, target: mode };

  const possible = MODES.filter((each) => launchFor(profile, each) ?? modes?.cycle.includes(each));
  const fix = modes ? `Use one of ${possible.join(', ')}.` : 'Leave out --mode.';
  throw new Refusal('E_MODE_UNSUPPORTED', `${profile.id} cannot be started in ${mode} mode.`, fix);
}

/** The mode for a session that an agent starts, which allows no more than that agent's own. */
export function childMode({ id, mode: modes }: Profile, asked: Mode | undefined, parents: Mode): Mode {
  const rank = (mode: Mode): number => MODES.indexOf(mode);
  // Tools have different names for the mode that asks.
  const isWithin = (mode: Mode): boolean =>
    rank(mode) <= rank(parents) || (mode === modes?.asking && rank(parents) >= rank('manual'));
  const mode = asked ?? (modes && isWithin(modes.asking) ? modes.asking : parents);
  if (modes && isWithin(mode)) return mode;
  throw new Refusal(
    'E_FORBIDDEN',
    `An agent in ${parents} mode may not start ${id} in a mode that allows more.`,
    'Leave out --mode.',
  );
}
