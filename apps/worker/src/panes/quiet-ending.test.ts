import { expect, test } from '@jest/globals';
import { quietEnding } from './quiet-ending.js';

const FINISHED = {
  reading: { status: 'idle' },
  isComposerFree: true,
  hasShownWork: true,
  readExchange: () => ({ reply: 'Done.' }),
};
const ending = (facts, provenBy = 'screen') => quietEnding({ provenBy }, { ...FINISHED, ...facts });

test('a turn ends early only on a reply that follows work, where no channel will tell', () => {
  expect(ending({})).toMatchObject({ stillMs: 250, outcome: { state: 'done', reply: 'Done.' } });
  const doubtful = [
    ending({ hasShownWork: false }),
    ending({ readExchange: () => null }),
    ending({}, 'channel'),
  ];
  expect(doubtful.map(({ stillMs, afterMs }) => stillMs ?? afterMs)).toEqual([1000, 1000, 15_000]);
});

test('a screen that cannot tell ends nothing', () => {
  expect([ending({ isComposerFree: false }), ending({ reading: { status: 'unknown' } })]).toEqual([
    null,
    null,
  ]);
});
