import { describe } from '@jest/globals';
import { conformance } from './suite.js';

describe('copilot', () => {
  conformance('copilot');
});
