import { bars, board, figure, lines, shares, stack } from './panels.js';
import { level, levelSum, quantile, RANGE, replicaRate, rise, series, STEP } from './promql.js';

const byMachine = (name) => ({ '{{machine}}': level(name, { by: 'machine' }) });
const byReplica = (expr) => ({ '{{instance}}': expr });
const third = { span: 8 };

export const fleet = board('fleet', 'now-6h', {
  Now: [
    figure('Need a person', levelSum('muster_needs'), { warnAt: 1 }),
    figure('Longest wait', level('muster_need_oldest_seconds'), { unit: 's', warnAt: 900 }),
    figure('Working', level('muster_sessions', { where: 'status="working"' })),
    figure('Open sessions', levelSum('muster_sessions')),
    figure('Machines online', levelSum('muster_machines', 'state!="offline"')),
    figure('Replicas up', `sum(${series('up')})`),
  ],
  Sessions: [
    stack('Sessions by status', { '{{status}}': level('muster_sessions', { by: 'status' }) }, third),
    bars('Sessions started', { started: rise('muster_sessions_started_total', STEP) }, third),
    bars(
      'Sessions ended',
      { '{{outcome}}': rise('muster_sessions_ended_total', STEP, { by: 'outcome' }) },
      third,
    ),
  ],
  'Waiting on people': [
    stack('Sessions by need', { '{{need}}': level('muster_needs', { by: 'need' }) }),
    lines(
      'Longest open wait',
      { '{{need}}': level('muster_need_oldest_seconds', { by: 'need' }) },
      { unit: 's' },
    ),
    shares(
      'Time spent waiting',
      { '{{need}}': `${rise('muster_need_wait_seconds_sum', RANGE, { by: 'need' })} > 0` },
      { unit: 's', about: 'A wait counts in full when it ends.' },
    ),
    shares(
      'Wait, 90th percentile',
      { '{{need}}': `${quantile(0.9, 'muster_need_wait_seconds', RANGE, 'need')} > 0` },
      { unit: 's' },
    ),
  ],
  Machines: [
    stack('Machines by state', { '{{state}}': level('muster_machines', { by: 'state' }) }, third),
    lines('Agents', byMachine('muster_machine_sessions'), third),
    lines('Load for each core', byMachine('muster_machine_load'), third),
    lines('Time since the last report', byMachine('muster_machine_report_age_seconds'), {
      unit: 's',
      about: 'A worker reports every 10 s.',
    }),
    lines('Faults', byMachine('muster_machine_faults'), { about: '`muster machines` gives their text.' }),
  ],
  Coordinator: [
    stack(
      'Requests',
      { '{{status}}': replicaRate('muster_http_requests_total', { by: 'status' }) },
      { ...third, unit: 'reqps' },
    ),
    lines(
      'Requests by route',
      { '{{method}} {{route}}': `${replicaRate('muster_http_requests_total', { by: 'method, route' })} > 0` },
      { ...third, unit: 'reqps' },
    ),
    lines(
      'Answer time, 95th percentile',
      {
        '{{method}} {{route}}': `histogram_quantile(0.95, ${replicaRate('muster_http_request_seconds_bucket', { by: 'le, method, route' })}) > 0`,
      },
      { ...third, unit: 's', about: 'Requests that ask to wait are left out.' },
    ),
    lines('CPU', byReplica(replicaRate('process_cpu_seconds_total', { by: 'instance' })), {
      span: 6,
      unit: 'percentunit',
    }),
    lines('Memory', byReplica(series('process_resident_memory_bytes')), { span: 6, unit: 'bytes' }),
    lines('Event loop delay, 99th percentile', byReplica(series('nodejs_eventloop_lag_p99_seconds')), {
      span: 6,
      unit: 's',
    }),
    lines(
      'Replicas that reach',
      { Postgres: `sum(${series('muster_postgres_up')})`, Redis: `sum(${series('muster_redis_up')})` },
      { span: 6 },
    ),
  ],
});
