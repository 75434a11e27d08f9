import { readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { z } from 'zod';
import { Plan, Settings } from '#protocol';
import { isKeyName } from '#tmux';
import { BUILT_IN_PROFILES } from '../built-in-profiles.js';
import { claude } from '../claude/profile.js';
import { launchFor } from '../launch/launch-for.js';
import { opencode } from '../opencode/profile.js';
import { Profile } from './profile.js';
import { WrittenProfile } from './user-profile.js';

test("each tool's folder is named after it, and is among the built-in profiles", () => {
  const folders = readdirSync(new URL('..', import.meta.url), { recursive: true, encoding: 'utf8' }).flatMap(
    (path) => /^(?!profile\/)([^/]+)\/profile\.ts$/.exec(path)?.[1] ?? [],
  );
  expect(folders.sort()).toEqual(BUILT_IN_PROFILES.map(({ id }) => id).sort());
});

test.each([
  ['a profile', WrittenProfile],
  ['the settings', Settings],
  ['a plan', Plan],
])('every field of %s is described', (_name, schema) => {
  const fields = [];
  JSON.stringify(z.toJSONSchema(schema, { io: 'input' }), (key, value) => {
    if (key === 'properties') fields.push(...Object.entries(value));
    return value;
  });
  expect(fields.length).toBeGreaterThan(3);
  expect(fields.filter(([, field]) => !field.description).map(([name]) => name)).toEqual([]);
});

test.each([...BUILT_IN_PROFILES])('$id is plain data that fits the schema', (profile) => {
  expect(Profile.parse(JSON.parse(JSON.stringify(profile)))).toEqual(profile);
});

test.each([
  ['composer.marker', { composer: { ...claude.composer, marker: '(' } }],
  ['mode.asking', { mode: { ...claude.mode, asking: 'autopilot' } }],
  ['exit.keys.0.name', { exit: { keys: [{ type: 'key', name: 'F1' }], exitWaitMs: 0 } }],
])('a bad %s is refused by its path', (path, patch) => {
  expect(Profile.safeParse({ ...claude, ...patch }).error?.issues[0]?.path.join('.')).toBe(path);
});

test.each([...BUILT_IN_PROFILES])('every key of $id can be delivered', ({ navigation, mode }) => {
  expect(navigation.keys.filter((key) => !isKeyName(key))).toEqual([]);
  expect(navigation.keys).toEqual(expect.arrayContaining([navigation.leaderKey, mode?.key].filter(Boolean)));
});

test.each([...BUILT_IN_PROFILES])('every mode in the cycle of $id can be told on screen', ({ mode }) => {
  const told = [mode?.unmarked, ...(mode?.indicators ?? []).map((indicator) => indicator.mode)];
  expect(told).toEqual(expect.arrayContaining(mode?.cycle ?? []));
});

test('a launch has arguments and variables, whichever way its profile writes it', () => {
  expect(launchFor(claude, 'plan')).toEqual({ args: ['--permission-mode', 'plan'], env: {} });
  expect(launchFor(opencode, 'default')).toEqual({ args: ['--agent', 'build'], env: {}, makeAsk: true });
  expect(launchFor(opencode, 'auto')).toBeNull();
});
