import { describe } from '@jest/globals';
import { conformance } from './suite.js';

describe('gemini', () => {
  conformance('gemini');
});
