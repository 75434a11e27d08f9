import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { BUILT_IN_PROFILES } from '../built-in-profiles.js';
import { profileOf, readCatalogue } from './user-profile.js';

const read = (name, text) => readCatalogue([{ path: `tools/${name}`, text }]);
const builtIn = (id) => BUILT_IN_PROFILES.find((profile) => profile.id === id);

test.each(BUILT_IN_PROFILES.map((profile) => [profile.id, profile]))(
  '%s can be written out whole, as YAML or JSON',
  (_id, profile) => {
    const whole = { ...profile, id: 'copy' };
    expect(profileOf(read('copy.yaml', stringify(whole).replaceAll('\n', '\r\n')), 'copy')).toEqual(whole);
    expect(profileOf(read('copy.json', JSON.stringify(whole, null, '\t')), 'copy')).toEqual(whole);
  },
);

test("a patch changes only what it names, and its rules go ahead of the profile's own", () => {
  const text =
    'pane: { rows: 50 }\nstatus:\n  - { name: mine, status: working, region: title, pattern: busy }\n';
  const { pane, status, composer } = profileOf(read('claude.yaml', text), 'claude');
  expect([pane, status.slice(1), composer]).toEqual([
    { columns: 120, rows: 50 },
    builtIn('claude').status,
    builtIn('claude').composer,
  ]);
  expect(status[0].name).toBe('mine');
});

test.each([
  ['claude.yaml', '# mine\ncomand: x\n', 'claude.yaml:2: comand: is not a field'],
  ['claude.yaml', 'pane:\n  rows: 3\n', 'claude.yaml:2: pane.rows: Too small'],
  [
    'claude.yaml',
    'status:\n  - name: a\n    status: idle\n    region: title\n    pattern: "("\n',
    'claude.yaml:5: status.0.pattern: not a valid',
  ],
  ['claude.json', '{\n  "args": [],\n  "args": []\n}', 'claude.json:3: Map keys must be unique'],
  ['claude.yaml', 'id: other\n', 'claude.yaml:1: id: must be claude'],
  ['claude.yaml', '- a list\n', 'claude.yaml:1: a profile is a map'],
  ['claude.yaml', '\nextends: nope\n', 'claude.yaml:2: extends: must be one of'],
])('%s with %j is refused, and the tool with it', (name, text, fault) => {
  expect(() => profileOf(read(name, text), 'claude')).toThrow(`tools/${fault}`);
});

test('any file gives a profile or a fault that names it, and spoils no other tool', () => {
  const text = fc.oneof(
    fc.string(),
    fc.json(),
    fc
      .dictionary(fc.constantFrom(...Object.keys(builtIn('demo')), '__proto__'), fc.jsonValue())
      .map((value) => JSON.stringify(value)),
  );
  fc.assert(
    fc.property(text, (each) => {
      const { profiles, faults } = read('demo.yaml', each);
      expect(profiles.length + faults.size).toBe(BUILT_IN_PROFILES.length);
      expect(faults.get('demo') ?? 'tools/demo.yaml').toMatch(/^tools\/demo\.yaml/);
    }),
    { seed: 1, numRuns: 300 },
  );
});
