// All that the seed decides: the faults, their order and length, and the prompts around each.
import { seeded } from './random.js';

export const WORKERS = ['w1', 'w2', 'w3'];
export const PHASES = ['before paste', 'before Enter', 'after Enter'];

/** Each worker gets these agents in this order, so that even a small fleet has the first three. */
const TEMPERS = {
  plain: [],
  'ignores Enter': ['--ignore-enter-ms', '250'],
  late: ['--late-ms', '250'],
  'screen only': ['--no-events'],
  stalls: ['--stall-ms', '150'],
  'slow to start': ['--discard-input-ms', '1000'],
  background: ['--background', '1 shell'],
};

/** The agent that holds each phase of a send open for longest. */
const EASIEST = { 'before paste': 'plain', 'before Enter': 'ignores Enter', 'after Enter': 'late' };

/** Each hits one worker, so a round has one for every worker at once. */
const LOCAL = ['kill worker', 'cut link', 'stall link', 'black-hole link', 'lose answers'];

/** Each hits every worker, and has a round to itself. */
const SHARED = [
  'kill coordinator',
  'kill Redis',
  'wipe Redis',
  'kill Postgres',
  'cut Postgres link',
  'stall Redis link',
  'lose client answers',
];

export const MID_SEND = 'kill worker mid-send';
export const KINDS = [MID_SEND, ...LOCAL, ...SHARED];

export const FULL = {
  prompts: 1000,
  sessions: 20,
  rounds: { midSend: 14, local: 11, shared: 28 },
  least: { faults: 100, midSend: 30, eachPhase: 5 },
  isTimed: true,
};
export const SHORT = {
  prompts: 150,
  sessions: 12,
  rounds: { midSend: 1, local: 2, shared: SHARED.length },
  least: { faults: KINDS.length, midSend: 3, eachPhase: 1 },
  isTimed: false,
};

/** The fewest prompts that a fault needs on each worker: one in flight, and one after the recovery. */
const LEAST_PROMPTS = 2;

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

export class Plan {
  numbered = 0;

  constructor(seed, size) {
    this.random = seeded(seed);
    this.size = size;
    this.sessions = times(size.sessions, (at) => {
      const [temper, flags] = Object.entries(TEMPERS)[Math.floor(at / WORKERS.length)];
      return { name: `s${at + 1}`, worker: WORKERS[at % WORKERS.length], temper, flags };
    });
  }

  /** A round is a list of faults that run side by side. The first has a kill in each phase of a send. */
  rounds() {
    const { midSend, local, shared } = this.size.rounds;
    const eachWorker = (round, choices, make) =>
      WORKERS.map((worker, at) => ({ workers: [worker], ...make(choices(round, at)) }));
    const phaseFor = (round, at) => PHASES[(round + at) % PHASES.length];
    const kindFor = (round, at) => LOCAL[(round * WORKERS.length + at) % LOCAL.length];
    const [first, ...rest] = [
      ...times(midSend, (round) => eachWorker(round, phaseFor, (aim) => ({ kind: MID_SEND, aim }))),
      ...times(local, (round) => eachWorker(round, kindFor, (kind) => ({ kind }))),
      ...times(shared, (round) => [{ kind: SHARED[round % SHARED.length], workers: WORKERS }]),
    ];

    let shares = (rest.length + 1) * WORKERS.length;
    let left = this.size.prompts - this.sessions.length;
    const share = () => {
      const count = Math.ceil(left / shares--);
      left -= count;
      return count;
    };
    return [first, ...this.random.shuffle(rest)].map((round) =>
      round.map((fault) => this.fill(fault, share)),
    );
  }

  /** One more kill for each worker, all aimed at one phase. */
  roundAimedAt(aim) {
    return WORKERS.map((worker) =>
      this.fill({ kind: MID_SEND, aim, workers: [worker], isEasy: true }, () => LEAST_PROMPTS),
    );
  }

  /** A last prompt for every session, which only a live agent answers. */
  rollCall() {
    return this.sessions.map((session) => this.prompt(session));
  }

  fill(fault, share) {
    const { between, chance, pick } = this.random;
    const waves = { before: [], leads: [], during: [], after: [] };
    for (const worker of fault.workers) {
      const own = this.sessions.filter((session) => session.worker === worker);
      const spare = share() - LEAST_PROMPTS;
      const early = between(0, spare);
      const isEasy = fault.aim && (fault.isEasy || chance(0.7));
      const target = isEasy ? own.find(({ temper }) => temper === EASIEST[fault.aim]) : pick(own);
      waves.before.push(...times(early, () => this.variedPrompt(pick(own))));
      waves.leads.push(this.prompt(target, { workMs: between(300, 600) }));
      waves.during.push(...times(spare - early, () => this.variedPrompt(pick(own))));
      waves.after.push(this.prompt(pick(own)));
    }
    // A link is given up after four silent seconds, and both sides of that limit matter.
    const isLong = /link|answers/.test(fault.kind) && chance(0.3);
    const downMs = isLong ? between(4500, 6000) : between(400, 1500);
    return { ...fault, ...waves, downMs, delayMs: between(0, 40) };
  }

  prompt(session, traits) {
    return { number: ++this.numbered, session: session.name, workMs: 0, shape: 'line', ...traits };
  }

  variedPrompt(session) {
    const { between, chance, pick } = this.random;
    const shape = chance(0.1) ? 'large' : pick(['line', 'line', 'lines']);
    return this.prompt(session, {
      workMs: pick([0, 0, 50, 300]),
      // With no channel, a prompt that scrolls off the screen at once has no proof even when nothing fails.
      shape: session.temper === 'screen only' ? 'line' : shape,
      bytes: between(5_000, 200_000),
      isWithdrawn: chance(0.08),
    });
  }
}
