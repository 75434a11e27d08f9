import { expect, test } from '@jest/globals';
import { parseResetTime } from './parse-reset-time.js';

/** A Saturday. */
const NOW = Date.parse('2027-01-02T16:00:30Z');

test.each([
  ["You've hit your 5-hour limit · resets 7:54pm (Europe/Paris)", '2027-01-02T18:54:00Z'],
  ['resets 3pm (Europe/Paris)', '2027-01-03T14:00:00Z'],
  ['resets 4pm (UTC)', '2027-01-02T16:00:00Z'],
  ['resets 12am (UTC)', '2027-01-03T00:00:00Z'],
  ['resets Jan 5, 9:30am (UTC)', '2027-01-05T09:30:00Z'],
  ['resets Dec 31 at 9am (UTC)', '2026-12-31T09:00:00Z'],
  ['resets Mar 28, 9am (Europe/Paris)', '2027-03-28T07:00:00Z'],
  ['resets Mon 12:00pm', '2027-01-04T17:00:00Z'],
  ['try again at 3:15\u202fPM.', '2027-01-02T20:15:00Z'],
  ['Try again at Jan 5th, 2027\n3:15 PM', '2027-01-05T20:15:00Z'],
  ['Access resets at 23:10 UTC.', '2027-01-02T23:10:00Z'],
  ['try again in 2 hours 5 minutes', '2027-01-02T18:05:30Z'],
  ['resets in 1d 2h3m', '2027-01-03T18:03:30Z'],
])('%j ends at %s', (words, expected) => {
  expect(parseResetTime(words, NOW, 'America/New_York')).toBe(Date.parse(expected));
});

test.each([
  'Try again later.',
  'your 5-hour limit',
  'resets 3pm (Mars/Olympus)',
  'resets 13pm',
  'resets Feb 30, 9am',
  'in 2 months',
])('%j names no time', (words) => {
  expect(parseResetTime(words, NOW, 'UTC')).toBeNull();
});
