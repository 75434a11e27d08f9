import { expect, test } from '@jest/globals';
import { BUILT_IN_PROFILES } from './built-in-profiles.js';
import { claude } from './claude/profile.js';
import { Profile } from './profile.js';

test.each([...BUILT_IN_PROFILES])('$id is plain data that fits the schema', (profile) => {
  expect(Profile.parse(JSON.parse(JSON.stringify(profile)))).toEqual(profile);
});

test.each([
  ['composer.marker', { composer: { ...claude.composer, marker: '(' } }],
  ['mode.asking', { mode: { ...claude.mode, asking: 'bypass' } }],
  ['exit.keys.0.name', { exit: { keys: [{ type: 'key', name: 'F1' }], exitWaitMs: 0 } }],
])('a bad %s is refused by its path', (path, patch) => {
  expect(Profile.safeParse({ ...claude, ...patch }).error?.issues[0]?.path.join('.')).toBe(path);
});
