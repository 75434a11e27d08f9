import type { Row } from '#db';
import {
  MAX_STEPS,
  newId,
  parseDriveSpec,
  parsePlan,
  Refusal,
  SPEC_DEFAULTS,
  type Plan,
  type Step,
} from '#protocol';

type Origin = Pick<Row.Drive, 'machineId' | 'ownerId' | 'author'> &
  Partial<Pick<Row.Drive, 'sessionId' | 'starterId' | 'appKey' | 'appUrl' | 'goal'>>;

export type NewDrive = Row.Prisma.DriveCreateManyInput & Pick<Row.Drive, 'goal' | 'takesCalls'>;

const MOST_SPEC_CHARACTERS = 1_000_000;

/** The worker counts each step of a replay against the budget. */
function costOf({ tool, args }: Step): number {
  return (tool === 'flow.replay' && (args.plan as Partial<Plan>).steps?.length) || 1;
}

/** A drive that has yet to be stored, and the steps that the coordinator is to feed it. */
export function newDrive(origin: Origin, raw: object): { drive: NewDrive; steps: Plan['steps'] } {
  const { spec, ignored } = parseDriveSpec(raw);
  // To go on without either of these would be to drive something else.
  const fatal = ignored.find(({ field }) => field === 'url' || field === 'plan');
  if (fatal)
    throw new Refusal('E_INVALID', `spec.${fatal.field}: ${fatal.detail}.`, 'Correct that and try again.');
  if (JSON.stringify(raw).length > MOST_SPEC_CHARACTERS)
    throw new Refusal('E_TOO_LARGE', 'The spec is over the limit of 1 MB.', 'Leave out what is not needed.');

  const plan = spec.plan === undefined ? undefined : parsePlan(spec.plan);
  const isFed = spec.mode === 'platform';
  const steps = plan?.steps ?? [];
  const length = Math.min(
    steps.reduce((sum, step) => sum + costOf(step), 0),
    MAX_STEPS,
  );
  const isLong = length > SPEC_DEFAULTS.maxSteps && !('maxSteps' in raw);
  const drive: NewDrive = {
    ...origin,
    id: newId('drive'),
    goal: origin.goal || (plan?.name ?? ''),
    spec: JSON.stringify(isLong ? { ...raw, maxSteps: length } : raw),
    wantsTab: spec.target === 'tab',
    record: !!spec.record,
    state: 'queued',
    takesCalls: !plan && (isFed || !!origin.goal),
    closure: plan && isFed ? {} : undefined,
    lastAsk: 0,
    ignored,
    createdAt: new Date(),
  };
  return { drive, steps: isFed ? steps : [] };
}
