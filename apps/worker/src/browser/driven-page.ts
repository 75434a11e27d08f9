import type { BrowserTool, Ignored, Step, StepOutcome } from '#protocol';
import type { DrivenPage } from './contract.js';
import { Fault, firstLine } from './fault.js';
import type { Connection } from './targets/connection.js';
import { LATE, within } from './timing.js';
import type { Rig, StepContext } from './tools/context.js';
import { TOOLS, waitOf } from './tools/index.js';
import { captionOf, parseStep } from './tools/parse.js';
import { replayOf } from './tools/replay.js';

/** For what a page that is not hung does at once. */
const PROMPT_MS = 2000;
const MAX_DETAIL = 2000;

const ignore = (): undefined => undefined;

/** Runs one step at a time on a tab, and sees to it that each one ends. */
export class DrivenTab implements DrivenPage {
  private readonly life = new AbortController();
  private queue: Promise<unknown> = Promise.resolve();
  private closing?: Promise<void>;

  constructor(
    private readonly connection: Connection,
    private readonly rig: Rig,
    private readonly patienceMs: number,
    readonly applied: DrivenPage['applied'],
    readonly ignored: Ignored[],
  ) {
    connection.page.on('close', () => this.life.abort(new Fault('page_gone', 'The page has been closed.')));
    connection.page.on('crash', () => this.life.abort(new Fault('page_gone', 'The page has crashed.')));
  }

  get secrets(): DrivenPage['secrets'] {
    return this.rig.secrets;
  }

  run(step: Step, isConfirmed: boolean): Promise<StepOutcome> {
    const outcome = this.queue
      .then(() => this.runNow(step, isConfirmed))
      .catch((error) => this.failure(error));
    this.queue = outcome;
    return outcome;
  }

  async frame(): Promise<string | null> {
    const jpeg = await within(PROMPT_MS * 2, this.rig.picture().catch(ignore));
    return typeof jpeg === 'string' ? jpeg : null;
  }

  sightings(): ReturnType<DrivenPage['sightings']> {
    return this.rig.sightings.report();
  }

  close(): Promise<void> {
    this.life.abort(new Fault('interrupted', 'The drive has ended.'));
    return (this.closing ??= this.letGo());
  }

  private async letGo(): Promise<void> {
    if (this.connection.target === 'tab') await within(PROMPT_MS, this.rig.leave());
    await this.connection.release().catch(ignore);
  }

  private async runNow(step: Step, isConfirmed: boolean): Promise<StepOutcome> {
    const { life, patienceMs } = this;
    if (life.signal.aborted) throw new Fault('page_gone', (life.signal.reason as Fault).message);
    const parsed = parseStep(step);
    if (parsed instanceof Fault) throw parsed;

    const given = new AbortController();
    const { signal } = given;
    const onEnd = (): void => given.abort(life.signal.reason);
    life.signal.addEventListener('abort', onEnd, { signal });
    const ended = new Promise<StepOutcome>((resolve) =>
      signal.addEventListener('abort', () => resolve(this.failure(signal.reason))),
    );
    const work = this.perform({ ...this.rig, isConfirmed, patienceMs, signal }, parsed.tool, parsed.args);
    const limit = patienceMs + waitOf(parsed.tool, parsed.args, patienceMs);
    const outcome = await within(limit, Promise.race([ended, work]));
    given.abort();
    if (outcome !== LATE) return outcome;
    await this.unstick();
    const doubt =
      parsed.tool === 'browser.act' ? ' The action may have been taken; it is not tried again.' : '';
    throw new Fault('timeout', `The page did not answer within ${Math.round(limit / 1000)} s.${doubt}`);
  }

  private async perform(
    context: StepContext,
    tool: BrowserTool,
    args: Record<string, unknown>,
  ): Promise<StepOutcome> {
    const { overlay, incidents, secrets, dom } = context;
    await Promise.all([overlay.announce(secrets.excerpt(captionOf(tool, args), 200)), context.survey()]);
    // Before the action, which may take the element away.
    const replay = await replayOf(context, args);
    context.signal.throwIfAborted();
    const done = await (async () => TOOLS[tool](context, args as never))().then(
      (result) => ({ result }),
      (error: unknown) => ({ error }),
    );
    await within(PROMPT_MS, Promise.all([context.survey(), dom.release().catch(ignore)]));
    if ('error' in done) return { ...this.failure(done.error), ...(replay && { replay }) };
    if (tool === 'browser.screenshot') return { ok: true, result: done.result };
    const notes = incidents.takeNotes();
    const result = secrets.clean({ ...(notes.length > 0 && { notes }), ...done.result });
    return { ok: true, result, ...(replay && { replay }) };
  }

  /** Ends a load or a script that keeps the page from answering, so that the next step has a chance. */
  private async unstick(): Promise<void> {
    const { cdp } = this.connection;
    this.rig.incidents.abandon();
    await within(PROMPT_MS, cdp.send('Page.stopLoading').catch(ignore));
    const answer = await within(
      PROMPT_MS / 2,
      cdp.send('Runtime.evaluate', { expression: '0' }).catch(ignore),
    );
    if (answer === LATE) await within(PROMPT_MS, cdp.send('Runtime.terminateExecution').catch(ignore));
  }

  private failure(error: unknown): StepOutcome {
    const fault = error instanceof Fault ? error : new Fault('action_failed', firstLine(error));
    return {
      ok: false,
      error: { code: fault.code, detail: this.rig.secrets.excerpt(fault.message, MAX_DETAIL) },
    };
  }
}
