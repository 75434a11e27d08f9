// Pure: the verdict on a run, from its facts alone. Each check gives a list of problems, empty if it holds.
import { KINDS, PHASES } from './plan.js';
import { numbersIn, replyOf, textOf } from './prompt.js';
import { hadWorkInFlight, recoveryMs } from './timing.js';

const MOST_UNCONFIRMED = 0.01;
const MOST_RECOVERY_MS = 5000;

export const AT_MOST_ONCE = 'no prompt is typed twice';

const unless = (holds, problem) => (holds ? [] : [problem]);
const entries = ({ log }, type) => log.filter((entry) => entry.type === type);
const numbers = (session, type) => entries(session, type).flatMap(({ text }) => numbersIn(text));
const repeats = (list) => [...new Set(list.filter((item, at) => list.indexOf(item) < at))];
const sentTo = (session, { prompts }) => prompts.filter((prompt) => prompt.session === session.name);

const eachSession = (check) => (facts) =>
  facts.sessions.flatMap((session) =>
    check(session, facts).map((problem) => `${session.name} (${session.temper}): ${problem}`),
  );

function typedTwice(session) {
  const submitted = repeats(numbers(session, 'prompt'));
  const pasted = repeats(numbers(session, 'paste')).filter((number) => !submitted.includes(number));
  return [
    ...submitted.map((number) => `prompt ${number} was submitted twice`),
    ...pasted.map((number) => `prompt ${number} was pasted twice`),
  ];
}

function outOfOrder(session) {
  return numbers(session, 'prompt').flatMap((number, at, all) =>
    unless(at === 0 || number >= all[at - 1], `prompt ${number} came after ${all[at - 1]}`),
  );
}

function strayInput(session, facts) {
  const sent = new Set(sentTo(session, facts).map(textOf));
  return session.log.flatMap(({ type, text }) => {
    // A worker that dies while it probes behind its own paste leaves a space there, which no tool minds.
    if (type === 'prompt')
      return unless(sent.has(text.replace(/ +$/, '')), `nobody sent ${JSON.stringify(text.slice(0, 60))}`);
    return unless(['start', 'paste', 'end', 'quit'].includes(type), `the agent logged a ${type}`);
  });
}

function untruth({ number, isWithdrawn }, { state, reply, reason }, wasReceived) {
  if (state === 'unconfirmed') return undefined;
  if (state === 'done' && !wasReceived) return 'is done, and was never received';
  if (state === 'done')
    return reply === replyOf(number) ? undefined : `has the reply ${JSON.stringify(reply)?.slice(0, 60)}`;
  // Nothing here interrupts an agent or makes it fail, so no other ending is true of a received prompt.
  if (state !== 'failed' && state !== 'cancelled') return `is ${state} (${reason})`;
  if (wasReceived) return `is ${state}, and was received`;
  return state === 'cancelled' && !isWithdrawn ? 'is cancelled, and nobody asked' : undefined;
}

function falseOutcomes(session, facts) {
  const received = new Set(numbers(session, 'prompt'));
  return sentTo(session, facts).flatMap((prompt) => {
    if (!prompt.turnId) return [];
    const turn = session.turns.find(({ id }) => id === prompt.turnId);
    const problem = turn
      ? untruth(prompt, turn, received.has(prompt.number))
      : 'was accepted, and has no turn';
    return unless(!problem, `prompt ${prompt.number} ${problem}`);
  });
}

function phantomTurns(session, facts) {
  const accepted = new Set(sentTo(session, facts).map(({ turnId }) => turnId));
  return session.turns.flatMap(({ id, number, author, text }) =>
    unless(accepted.has(id), `turn ${number} by ${author}: ${JSON.stringify(text.slice(0, 40))}`),
  );
}

function harmedAgent(session) {
  const last = session.turns.at(-1);
  return [
    ...unless(entries(session, 'start').length === 1, 'the agent was started again'),
    ...unless(entries(session, 'quit').length === 0, 'the agent was told to quit'),
    ...unless(/^[^TZ]/.test(session.process), `its process is ${session.process || 'gone'}`),
    ...unless(['idle', 'working'].includes(session.status), `the session is ${session.status}`),
    ...unless(!last || last.state === 'done', `its last prompt is ${last?.state}`),
  ];
}

function brokenSequence(list) {
  const at = list.findIndex(({ seq }, index) => seq !== index + 1);
  return unless(at < 0, `entry ${at + 1} has seq ${list[at]?.seq}`);
}

function brokenStream({ events, streamed }) {
  const differing = events.find(({ hash }, at) => streamed[at]?.hash !== hash);
  return [
    ...brokenSequence(streamed),
    ...unless(!differing, `entry ${differing?.seq} is missing or differs`),
  ];
}

function tooManyUnconfirmed({ sessions, prompts }) {
  const doubted = sessions.flatMap(({ turns }) => turns).filter(({ state }) => state === 'unconfirmed');
  const most = Math.floor(prompts.length * MOST_UNCONFIRMED);
  return unless(doubted.length <= most, `${doubted.length} of ${prompts.length}: ${doubted[0]?.reason}`);
}

/** The kills that cut a send short, in that phase if one is given. */
export function midSendKills(faults, phase) {
  return faults.filter(({ cut }) => cut.some((send) => !phase || send.phase === phase)).length;
}

function tooGentle({ prompts, faults }, size) {
  const atLeast = (least, count, what) => unless(count >= least, `${count} ${what}, not ${least}`);
  return [
    ...atLeast(size.prompts, prompts.length, 'prompts'),
    ...atLeast(size.least.faults, faults.length, 'faults'),
    ...atLeast(size.least.midSend, midSendKills(faults), 'kills in mid-send'),
    ...PHASES.flatMap((phase) =>
      atLeast(size.least.eachPhase, midSendKills(faults, phase), `kills ${phase}`),
    ),
    ...KINDS.flatMap((kind) =>
      unless(
        faults.some((fault) => fault.kind === kind),
        `no "${kind}"`,
      ),
    ),
  ];
}

const eachFault = (check) => (facts) =>
  facts.faults.flatMap((fault, at) =>
    check(facts, fault).map(
      (problem) => `fault ${at + 1} (${fault.kind}, ${fault.workers.join(' ')}): ${problem}`,
    ),
  );

const CHECKS = {
  'the run is as harsh as it claims': tooGentle,
  'every request is answered in the end, and none is refused': ({ prompts }) =>
    prompts.flatMap(({ number, turnId, error }) =>
      unless(turnId && !error, `prompt ${number}: ${error ?? 'no answer'}`),
    ),
  [AT_MOST_ONCE]: eachSession(typedTwice),
  'no prompt is out of order': eachSession(outOfOrder),
  'agents get their own prompts, whole, and nothing else': eachSession(strayInput),
  'every accepted turn ends with a true outcome': eachSession(falseOutcomes),
  'there is no turn that nobody sent': eachSession(phantomTurns),
  'at most 1% of turns are unconfirmed': tooManyUnconfirmed,
  'no agent is killed, restarted or frozen': eachSession(harmedAgent),
  'no coordinator or worker dies by itself': ({ crashes }) => crashes,
  'event seq has no gap or repeat': eachSession(({ events }) => brokenSequence(events)),
  'a stream that resumes gets each event once': eachSession(brokenStream),
};

/** These depend on how busy the machine is. */
const TIMED_CHECKS = {
  'work is in flight at every fault': eachFault((facts, fault) =>
    unless(hadWorkInFlight(facts, fault), 'none was'),
  ),
  'work flows again within 5 s of each recovery': eachFault((facts, fault) => {
    const ms = recoveryMs(facts, fault);
    return unless(ms <= MOST_RECOVERY_MS, `${ms} ms`);
  }),
};

export function judge(facts, size) {
  return Object.entries({ ...CHECKS, ...(size.isTimed ? TIMED_CHECKS : {}) }).map(([name, check]) => ({
    name,
    problems: check(facts, size),
  }));
}
