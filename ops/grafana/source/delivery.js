import { bars, board, figure, lines, shares, stack } from './panels.js';
import { level, quantile, RANGE, RECENT, rise, STEP } from './promql.js';

const turns = (where) => rise('muster_turns_total', RANGE, { where });
const third = { span: 8 };

const percentiles = (title, name, about) =>
  lines(title, Object.fromEntries([50, 95, 99].map((at) => [`p${at}`, quantile(at / 100, name, RECENT)])), {
    ...third,
    unit: 's',
    about,
  }).interval('1m');

export const delivery = board('delivery', 'now-6h', {
  'In this time range': [
    figure('Turns ended', turns()),
    figure('Done', turns('state="done"')),
    figure('Failed', turns('state="failed"'), { warnAt: 1 }),
    figure('Unconfirmed', turns('state="unconfirmed"'), {
      warnAt: 1,
      about: 'Typed, with no proof that the agent has it. Such a turn is never typed again.',
    }),
    figure('Delivery, 95th percentile', quantile(0.95, 'muster_delivery_seconds', RANGE), {
      unit: 's',
      warnAt: 5,
    }),
    figure('Unknown screens', rise('muster_unknown_screens_total', RANGE), { warnAt: 1 }),
  ],
  Turns: [
    percentiles(
      'Delivery',
      'muster_delivery_seconds',
      'From dispatch to the proof that the agent has the prompt.',
    ),
    percentiles('Queue and delivery', 'muster_turn_wait_seconds', 'From accepting the prompt to that proof.'),
    percentiles("The agent's work", 'muster_turn_work_seconds', 'From that proof to the end of the turn.'),
    bars('Turns by outcome', { '{{state}}': rise('muster_turns_total', STEP, { by: 'state' }) }),
    bars('Unknown screens by tool', {
      '{{tool}}': rise('muster_unknown_screens_total', STEP, { by: 'tool' }),
    }),
  ],
  Queues: [
    stack('Open turns', { '{{state}}': level('muster_open_turns', { by: 'state' }) }, third),
    lines(
      'Oldest in the queue',
      {
        turn: level('muster_open_turn_oldest_seconds', { where: 'state="queued"' }),
        session: level('muster_queued_session_oldest_seconds'),
      },
      { ...third, unit: 's', about: 'A turn waits for its agent, and a session for a machine.' },
    ),
    lines('Unanswered calls', { calls: level('muster_open_calls') }, third),
    lines(
      'Spool backlog',
      { '{{machine}}': level('muster_machine_spool_records', { by: 'machine' }) },
      { about: 'As last reported, so it stands still while a machine is offline.' },
    ),
    lines('Records set aside', {
      '{{machine}}': level('muster_machine_set_aside_records', { by: 'machine' }),
    }),
  ],
  Handoff: [
    bars(
      'Handoffs',
      { '{{outcome}}': rise('muster_handoffs_total', STEP, { by: 'outcome', where: 'reason!="not-armed"' }) },
      { ...third, about: 'Sessions that asked for no handoff are left out.' },
    ),
    shares(
      'Why work did not go out',
      {
        '{{outcome}}: {{reason}}': `${rise('muster_handoffs_total', RANGE, { by: 'outcome, reason', where: 'outcome!="done"' })} > 0`,
      },
      third,
    ),
    bars('Merges', { '{{outcome}}': rise('muster_merges_total', STEP, { by: 'outcome' }) }, third),
  ],
});
