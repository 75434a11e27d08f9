import { AT_MOST_ONCE, judge, midSendKills } from './checks.js';
import { collectFacts } from './facts.js';
import { Follower } from './follower.js';
import { PHASES, Plan } from './plan.js';
import { describeRun } from './report.js';
import { Rig } from './rig.js';
import { Sender } from './sender.js';
import { Storm } from './storm.js';
import { within } from './within.js';

const START_MS = 180_000;

/** A kill can miss its phase on a busy machine. This many more rounds may make up for that. */
const MOST_EXTRA_ROUNDS = 10;

/** One run, from an empty machine to the results of its checks. */
export class Suite {
  rig = new Rig();
  sender = new Sender(this.rig);
  storm = new Storm(this.rig, this.sender);
  results = [];

  constructor({ seed, size, journalOff }) {
    Object.assign(this, { size, journalOff, plan: new Plan(seed, size) });
  }

  async run() {
    await within(START_MS, 'starting the fleet', this.rig.start(this.plan.sessions));
    this.follower = new Follower(this.rig);
    try {
      await this.runRounds();
    } catch (error) {
      this.results.push({ name: 'every part starts again', problems: [error.message] });
    }
    this.facts = await collectFacts(this);
    console.log(`\n${describeRun(this.facts)}\n`);
    this.results.push(...judge(this.facts, this.size));
  }

  async runRounds() {
    const options = { journalOff: this.journalOff };
    const rounds = this.plan.rounds();
    for (const [at, round] of rounds.entries()) {
      const kinds = new Set(round.map(({ kind }) => kind));
      console.log(
        `Round ${at + 1} of ${rounds.length}, at ${Math.round(process.uptime())} s: ${[...kinds].join(', ')}`,
      );
      if (!(await this.storm.round(round, options)))
        return console.log('A prompt is stuck, so the run ends here');
    }
    for (let extra = 0; extra < MOST_EXTRA_ROUNDS && this.missedPhase(); extra++) {
      console.log(`Extra round: kills ${this.missedPhase()}`);
      if (!(await this.storm.round(this.plan.roundAimedAt(this.missedPhase()), options))) return;
    }
    this.sender.send(this.plan.rollCall());
    await this.storm.drain();
  }

  /** The phase with the fewest kills, for as long as the run has too few. */
  missedPhase() {
    const kills = (phase) => midSendKills(this.storm.faults, phase);
    const [rarest] = PHASES.toSorted((a, b) => kills(a) - kills(b));
    const { midSend, eachPhase } = this.size.least;
    return kills(rarest) < eachPhase || kills() < midSend ? rarest : undefined;
  }

  /** Takes the journal away from a fleet that has passed, to prove that the checks can fail. */
  async proveChecksCanFail() {
    let doubled = [];
    for (let round = 0, isFlowing = true; round < MOST_EXTRA_ROUNDS && isFlowing && !doubled[0]; round++) {
      isFlowing = await this.storm.round(this.plan.roundAimedAt('after Enter'), { journalOff: true });
      this.facts = await collectFacts(this);
      doubled = judge(this.facts, this.size).find(({ name }) => name === AT_MOST_ONCE).problems;
    }
    console.log(`With the journal off: ${doubled.join('; ') || 'nothing was doubled'}\n`);
    const problems = doubled[0] ? [] : ['the checks saw none'];
    this.results.push({ name: 'with the journal off, the checks find a doubled prompt', problems });
  }

  stop() {
    this.follower?.stop();
    return this.rig.stop();
  }
}
