import { expect, test } from '@jest/globals';
import type { TimelineEntry, TimelineEvent } from '#protocol';
import { notable } from './notable.js';

function shown(...events: TimelineEvent[]): number[] {
  return notable(events.map((event, seq) => ({ seq, event }) as TimelineEntry)).map(({ seq }) => seq);
}

test('a choice is said to have closed only where nobody answered it', () => {
  const closed = (id: string): TimelineEvent => ({ kind: 'choice-withdrawn', id });
  const answer = { id: 'b', picked: '1', label: 'Yes', by: 'user', author: 'admin' } as const;
  expect(shown(closed('a'), closed('b'), { kind: 'choice-resolved', ...answer })).toEqual([0, 2]);
});

test('a quota is shown only once it is nearly or wholly used', () => {
  const quota = (status: string): TimelineEvent => ({
    kind: 'driver',
    event: { type: 'rate-limit', limit: { status } },
  });
  expect(shown(quota('allowed'), quota('allowed_warning'), quota('rejected'))).toEqual([1, 2]);
});

test('a browser that stays on one page has one row', () => {
  const at = (path: string): TimelineEvent => ({ kind: 'browser', url: `http://localhost/${path}` });
  expect(shown(at('a'), at('a'), at('b'), at('a'))).toEqual([0, 2, 3]);
});
