import { describe } from '@jest/globals';
import { conformance } from './suite.js';

describe('command-code', () => {
  conformance('command-code');
});
