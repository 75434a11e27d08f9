import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
import {
  MAX_PAGE_SIZE,
  parsePlan,
  Refusal,
  type DriveStep,
  type NameQuery,
  type Plan,
  type SavedPlan,
  type SavePlan,
  type Step,
  type User,
} from '#protocol';
import { audit } from '../audit/audit-row.js';
import { orTaken } from '../http/or-taken.js';
import { DrivesService } from './drives.service.js';

const ACTS = ['browser.navigate', 'browser.refresh', 'browser.act', 'browser.wait_for', 'browser.assert'];

/** A replay stands for its own steps, each with its own outcome. */
function unfold(step: DriveStep): DriveStep[] {
  if (step.tool !== 'flow.replay') return [step];
  const outcomes = (step.result as { steps?: DriveStep[] } | undefined)?.steps ?? [];
  return outcomes.map((outcome, at) => ({ ...outcome, ...(step.args.plan as Plan).steps[at] }));
}

/** Looks are left out. So is a step that was refused, which saving must not turn into a confirmed one. */
function stepsToKeep(steps: DriveStep[]): Step[] {
  return steps
    .flatMap(unfold)
    .filter(
      ({ tool, ok, error }) =>
        ACTS.includes(tool) && (ok || (tool === 'browser.assert' && error?.code === 'check_failed')),
    )
    .map(({ tool, args, replay }) => ({ tool, args: { ...args, ...replay } }));
}

function present({ name, url, text, createdAt }: Row.Plan): SavedPlan {
  return { name, url, plan: JSON.parse(text) as Plan, createdAt: createdAt.toISOString() };
}

/** A plan may hold a password, so each user has their own. A team's plans go in its repository. */
@Injectable()
export class PlansService {
  constructor(
    private readonly db: Database,
    private readonly drives: DrivesService,
  ) {}

  async list(user: User, { after, limit }: NameQuery): Promise<SavedPlan[]> {
    const plans = await this.db.plan.findMany({
      where: { ownerId: user.id, name: { gt: after } },
      orderBy: { name: 'asc' },
      take: limit,
    });
    return plans.map(present);
  }

  async named(user: User, name: string): Promise<SavedPlan> {
    if (user.agent) {
      throw new Refusal(
        'E_FORBIDDEN',
        "An agent may not run its owner's saved plans, which can hold passwords.",
        "Send the plan itself, or use the project's.",
      );
    }
    const plan = await this.db.plan.findUnique({ where: { ownerId_name: { ownerId: user.id, name } } });
    if (plan) return present(plan);
    throw new Refusal('E_PLAN_NOT_FOUND', `You have no plan named ${name}.`, 'See `muster plans`.');
  }

  /** A worker has no saved plans, so one that a call names is put in its place. */
  async spellOut(user: User, step: Step): Promise<Step> {
    const { plan } = step.args;
    if (step.tool !== 'flow.replay' || typeof plan !== 'string') return step;
    return {
      ...step,
      args: { plan: (await this.named(user, plan.replaceAll('\0', '').toWellFormed())).plan },
    };
  }

  async save(user: User, { name, drive: reference, text, url }: SavePlan): Promise<SavedPlan> {
    const drive = reference === undefined ? undefined : await this.drives.open(user, reference, 'view');
    const steps =
      drive && stepsToKeep(await this.drives.steps(user, drive.id, { after: -1, limit: MAX_PAGE_SIZE }));
    if (steps?.length === 0)
      throw new Refusal('E_PLAN_INVALID', 'The drive has no action or check to save.', 'Save another.');
    const plan = parsePlan(text ?? JSON.stringify({ name, steps }));
    // A preview's port is not the same next time.
    const data = {
      ownerId: user.id,
      name,
      url: url ?? (drive?.sessionId ? undefined : drive?.applied?.url),
      text: JSON.stringify(plan),
    };
    const [row] = await orTaken(
      this.db.$transaction([
        this.db.plan.create({ data }),
        audit(this.db, user.name, 'plan-save', { plan: name, drive: drive?.id }),
      ]),
      `You already have a plan named ${name}.`,
      `Choose another name, or run \`muster plans remove ${name}\`.`,
    );
    return present(row);
  }

  async remove(user: User, name: string): Promise<SavedPlan> {
    const plan = await this.named(user, name);
    await this.db.$transaction([
      this.db.plan.deleteMany({ where: { ownerId: user.id, name } }),
      audit(this.db, user.name, 'plan-remove', { plan: name }),
    ]);
    return plan;
  }
}
