import { expect, test } from '@jest/globals';
import { isPushService } from './push-services.js';

test.each([
  ['https://exact.invalid/send/1', true],
  ['https://EXACT.invalid:443/', true],
  ['https://eu.family.invalid/', true],
  ['http://added.invalid:8080/1', true],
  ['http://exact.invalid/', false],
  ['https://exact.invalid:8443/', false],
  ['https://sub.exact.invalid/', false],
  ['https://notfamily.invalid/', false],
  ['https://eu.family.invalid.other.invalid/', false],
  ['https://exact.invalid@other.invalid/', false],
  ['https://other.invalid\\@exact.invalid/', false],
  ['https://other.invalid/#.family.invalid', false],
  ['https://user:password@exact.invalid/', false],
  ['http://added.invalid:8081/', false],
])('%s is a push service: %s', (endpoint, expected) => {
  const services = ['exact.invalid', '.family.invalid'];
  expect(isPushService(endpoint, ['http://added.invalid:8080'], services)).toBe(expected);
});
