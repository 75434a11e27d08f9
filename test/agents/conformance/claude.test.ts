import { describe } from '@jest/globals';
import { conformance } from './suite.js';

describe('claude', () => {
  conformance('claude');
});
