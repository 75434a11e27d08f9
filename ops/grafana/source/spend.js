import { bars, board, figure, shares } from './panels.js';
import { RANGE, rise, STEP } from './promql.js';

const cost = (window, by) => rise('muster_cost_usd_total', window, { by });
const tokens = (window, grouping) => rise('muster_tokens_total', window, grouping);
const dollars = { unit: 'currencyUSD', about: 'A tool that gives no price adds tokens, and no cost.' };

export const spend = board('spend', 'now-7d', {
  'In this time range': [
    figure('Cost', cost(RANGE), dollars),
    figure('Cost in the last hour', cost('1h'), dollars),
    figure(
      'Cost for each turn',
      `${cost(RANGE)} / (${rise('muster_turn_work_seconds_count', RANGE)} > 0)`,
      dollars,
    ),
    figure('Tokens', tokens(RANGE)),
    figure('Output tokens', tokens(RANGE, { where: 'kind="output"' })),
    figure(
      'Input read from cache',
      `${tokens(RANGE, { where: 'kind="cache_read"' })} / (${tokens(RANGE, { where: 'kind!="output"' })} > 0)`,
      { unit: 'percentunit' },
    ),
  ],
  Cost: [
    bars('Cost over time', { '{{tool}}': cost(STEP, 'tool') }, { ...dollars, span: 16 }),
    shares('Cost by tool', { '{{tool}}': `${cost(RANGE, 'tool')} > 0` }, { ...dollars, span: 8 }),
  ],
  Tokens: [
    bars('Tokens over time', { '{{kind}}': tokens(STEP, { by: 'kind' }) }, { span: 16 }),
    shares('Tokens by tool', { '{{tool}}': `${tokens(RANGE, { by: 'tool' })} > 0` }, { span: 8 }),
  ],
});
