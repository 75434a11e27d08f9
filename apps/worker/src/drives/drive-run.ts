import { z } from 'zod';
import {
  AgentText,
  DRIVE_TOOLS,
  hideTyped,
  parseDriveSpec,
  parsePlan,
  Refusal,
  SPEC_DEFAULTS,
  TOOL_SESSION_LIMITS,
  type ClaimedDrive,
  type Closure,
  type DriveCall,
  type DriveResult,
  type DriveSpec,
  type OfferedTool,
  type Plan,
  type ToolSessionReply,
  type WorkerEvent,
} from '#protocol';
import { tally, type Ending } from '#timeline';
import type { DrivenPage } from '../browser/contract.js';
import type { Apps } from './apps.js';
import { Asker } from './asker.js';
import { LinkLost, type DriveLink } from './drive-link.js';
import type { Amend, DriveNote } from './drive-note.js';
import { film } from './film.js';
import { intentOf, type Intent } from './intent.js';
import type { PageOpener } from './page-opener.js';
import type { Seal } from './seal.js';
import { StepRunner } from './step-runner.js';

/** Within a batch, results go up this often, and at once after a picture, which is large. */
const ASK_MS = 300;

export type DriveEnding = Ending & Pick<DriveResult, 'interrupted'>;

export interface Surroundings {
  link: DriveLink;
  opener: PageOpener;
  apps: Apps;
  seal: Seal;
  amend: Amend;
  /** Resolves once the journal is on the disk. */
  flush(): Promise<void>;
  announce: (event: WorkerEvent) => void;
}

function offeredTools(): OfferedTool[] {
  return Object.entries(DRIVE_TOOLS).map(([name, { description, args }]) => ({
    name,
    description,
    inputSchema: z.toJSONSchema(args, { io: 'input' }),
  }));
}

/** One drive, from its spec to its ending. */
export class DriveRun {
  private readonly asker: Asker;
  private page: DrivenPage | undefined;
  private waiting: DriveCall[] = [];
  private closure: Closure | undefined;
  private wake: () => void = () => undefined;

  constructor(
    readonly drive: ClaimedDrive,
    private readonly note: DriveNote,
    private readonly around: Surroundings,
  ) {
    this.asker = new Asker(around.link, note, around.amend);
  }

  /** Takes a job, or the reply to an ask. */
  hear({ calls, done, closure = {} }: ToolSessionReply): void {
    const known = this.waiting.at(-1)?.seq ?? this.note.nextSeq - 1;
    this.waiting.push(...calls.filter(({ seq }) => seq > known));
    if (done && !this.closure?.stopped) this.closure = closure;
    if (this.closure?.stopped) void this.page?.close();
    this.wake();
  }

  /** Never throws. */
  async run(): Promise<DriveEnding> {
    const { opener, apps, amend, link, announce } = this.around;
    const { spec, ignored } = parseDriveSpec(this.drive.spec);
    let cut: (() => Promise<void>) | undefined;
    let intent: Intent | undefined;
    amend({ ignored });
    try {
      const fatal = ignored.find(({ field }) => field === 'url' || field === 'plan');
      if (fatal) return { broke: `The spec's ${fatal.field} cannot be used: ${fatal.detail}.` };
      const plan = spec.plan === undefined ? undefined : parsePlan(spec.plan);
      const onStop = (): void =>
        this.hear({
          calls: [],
          done: true,
          closure: { stopped: true, summary: 'It was stopped in the browser.' },
        });
      const page = (this.page = await opener.open(this.drive, spec, {
        onStop,
        onUrl: (url) => this.arrived(url),
      }));

      const applied = { ...page.applied, mode: spec.mode ?? SPEC_DEFAULTS.mode };
      amend({ applied, ignored: [...ignored, ...page.ignored] });
      this.hear(await this.asker.flush({ applied, ignored: this.note.ignored, tools: offeredTools() }));
      if (spec.record) {
        announce({ kind: 'browser-stream', driveId: this.drive.id });
        cut = film(page, (jpeg) =>
          link.frame(this.drive.id, jpeg).then(() => this.note.filmed ?? amend({ filmed: true })),
        );
      }
      const ending = await this.act(page, spec, plan);
      intent = intentOf(this.note.tally, ending, ['', plan?.name].includes(this.drive.goal));
      return ending;
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof LinkLost) return { broke: message, interrupted: true };
      return { broke: AgentText.parse(error instanceof Refusal ? `${message} ${error.fix}` : message) };
    } finally {
      await cut?.();
      await this.page?.close();
      if (this.page) apps.note(this.page.sightings(), intent);
    }
  }

  private async act(page: DrivenPage, spec: DriveSpec, plan: Plan | undefined): Promise<Ending> {
    const { mode, maxSteps, confirmDangerous } = { ...SPEC_DEFAULTS, ...spec };
    if (mode === 'local' && !plan && !this.drive.goal)
      return {
        isPlan: false,
        closure: { summary: 'The page opened. With no plan and no goal, nothing was checked.' },
      };
    const isOwnPlan = mode === 'local' && !!plan;
    if (isOwnPlan) this.waiting = plan.steps.map((step, seq) => ({ seq, ...step }));
    const { note, around } = this;
    const runner = new StepRunner(page, {
      maxSteps,
      confirmed: (confirmDangerous && plan?.steps) || [],
      seal: around.seal,
      // A summary numbers the steps as their list does, where a replay is one.
      count: (ran) =>
        around.amend({ tally: tally({ ...note.tally, steps: note.nextSeq - 1 }, ran.step, ran) }),
    });

    for (let askedAt = Date.now(); !this.closure;) {
      const call = this.waiting.shift();
      if (!call) {
        if (isOwnPlan) break;
        if (await this.nextJob()) continue;
        return { broke: 'No call came for ten minutes.' };
      }
      if (plan && call.seq !== note.nextSeq)
        return { broke: `The worker could not read step ${note.nextSeq + 1}, so the plan ended there.` };
      if (runner.left === 0) return { broke: `It ran out of its ${maxSteps} steps.` };
      await this.perform(runner, call);
      if (this.waiting.length > 0 && call.tool !== 'browser.screenshot' && Date.now() - askedAt < ASK_MS)
        continue;
      this.hear(await this.asker.flush());
      askedAt = Date.now();
    }
    // An unreadable reply also means done, and a plan that it cuts short has not met its goal.
    if (plan && !this.closure?.stopped && note.nextSeq < plan.steps.length)
      return { broke: 'The coordinator ended it before the last step.' };
    return { isPlan: !!plan, closure: this.closure };
  }

  /** A click cannot safely repeat, so the journal has the call before the page does. */
  private async perform(runner: StepRunner, { seq, ...step }: DriveCall): Promise<void> {
    this.around.amend({ begun: { seq, step: hideTyped(step) }, nextSeq: seq + 1 });
    await this.around.flush();
    const began = performance.now();
    const outcome = await runner.run(step);
    const report = { seq, ...outcome, ms: Math.round(performance.now() - began) };
    this.around.amend({ begun: undefined, unsent: [...this.note.unsent, report] });
    if (outcome.error?.code === 'page_gone' && !this.closure) throw new Error(outcome.error.detail);
  }

  /** False once the drive has been idle too long. */
  private nextJob(): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(false), TOOL_SESSION_LIMITS.IDLE_MS);
      this.wake = () => {
        if (this.waiting.length === 0 && !this.closure) return;
        clearTimeout(timer);
        resolve(true);
      };
    });
  }

  /** Credentials, a query and a fragment can all hold secrets. */
  private arrived(address: string): void {
    const parsed = URL.parse(address);
    const url = parsed && /^https?:$/.test(parsed.protocol) ? parsed.origin + parsed.pathname : undefined;
    if (!url || url === this.note.url) return;
    this.around.amend({ url });
    this.around.announce({ kind: 'browser', url });
  }
}
