import { setTimeout as sleep } from 'node:timers/promises';
import { sendReaches } from './aim.js';
import { FAULTS } from './faults.js';
import { resolvesWithin, within } from './within.js';

const RECOVERY_MS = 60_000;
/** Longer than the worker waits for proof before it says `unconfirmed`. */
const DRAIN_MS = 75_000;

/** Runs rounds of faults, with prompts before, during and after each, and records what it did. */
export class Storm {
  faults = [];

  constructor(rig, sender) {
    Object.assign(this, { rig, sender });
  }

  /** Gives false when the round's prompts do not all end. Later rounds would only queue behind them. */
  async round(faults, options) {
    const strikes = faults.map((fault) => this.strike(fault, options));
    await Promise.allSettled(strikes);
    await Promise.all(strikes);
    return this.drain();
  }

  drain() {
    return resolvesWithin(DRAIN_MS, this.sender.drained());
  }

  async strike(fault, options) {
    const { kind, aim, workers, before, leads, during, after, delayMs, downMs } = fault;
    const underWay = sendReaches(this.rig, leads[0], aim ?? 'before paste');
    this.sender.send([...before, ...leads]);
    await underWay;
    if (!aim) await sleep(delayMs);

    const at = Date.now();
    const recover = await FAULTS[kind](this.rig, fault, options);
    this.sender.send(during);
    await sleep(downMs);
    const found = await within(RECOVERY_MS, `the recovery from "${kind}"`, Promise.resolve(recover()));
    const recoveredAt = Date.now();
    this.sender.send(after);
    const times = { at, downMs, recoveredAt, resumedAt: Date.now() };
    this.faults.push({ kind, aim, workers, ...times, cut: found?.cut ?? [] });
  }
}
