import { createContext, Script } from 'node:vm';
import { Refusal } from '#protocol';
import { BUILT_IN_PROFILES } from '../built-in-profiles.js';
import type { Profile } from './profile.js';

/** A thousand times what a screen takes, and ten times what the largest prompt does. */
const LIMIT_MS = 400;

/** A profile that ran out of time is not run again for this long, so it cannot starve the other panes. */
const REST_MS = 30_000;

const restsUntil = new WeakMap<Profile, number>();
let sandbox: { work?: () => unknown } | undefined;
const script = new Script('work()');

export class SlowProfile extends Refusal {
  constructor({ id }: Profile) {
    super(
      'E_PROFILE_INVALID',
      `A pattern in the profile of ${id} is too slow.`,
      'Remove its nested repeats, such as (a+)+.',
    );
  }
}

/** Runs a reader. Only `vm` can stop a regular expression, so a user's patterns run under its time limit. */
export function withinLimit<T>(profile: Profile, work: () => T): T {
  if (BUILT_IN_PROFILES.includes(profile)) return work();
  if (performance.now() < (restsUntil.get(profile) ?? 0)) throw new SlowProfile(profile);

  sandbox ??= createContext({});
  sandbox.work = work;
  try {
    return script.runInContext(sandbox, { timeout: LIMIT_MS }) as T;
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    restsUntil.set(profile, performance.now() + REST_MS);
    throw new SlowProfile(profile);
  }
}
