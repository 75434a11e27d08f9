import { describe } from '@jest/globals';
import { conformance } from './suite.js';

describe('codex', () => {
  conformance('codex');
});
