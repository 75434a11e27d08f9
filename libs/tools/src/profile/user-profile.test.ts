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
  ['claude.yaml', '# mine\ncomand: x\n', 'claude.yaml:2: comand: is not a field; the nearest is command.'],
  ['claude.yaml', 'pane:\n  rows: 3\n', 'claude.yaml:2: pane.rows: must be at least 24.'],
  [
    'claude.yaml',
    'status:\n  - name: a\n    status: idle\n    region: title\n    pattern: "("\n',
    'claude.yaml:5: status.0.pattern: is not a valid',
  ],
  ['claude.json', '{\n  "args": [],\n  "args": []\n}', 'claude.json:3: has a field that is given twice'],
  ['claude.yaml', 'id: other\n', 'claude.yaml:1: id: must be claude'],
  ['claude.yaml', '- a list\n', 'claude.yaml:1: must be a map of fields'],
  ['claude.yaml', '\nextends: nope\n', 'claude.yaml:2: extends: must be claude, codex, '],
  ['new.yaml', 'extend: claude\n', 'new.yaml:1: extend: is not a field; the nearest is extends.'],
  ['new.yaml', 'command: new\n', 'new.yaml:1: extends: is missing'],
  ['Мой.yaml', 'extends: demo\n', "Мой.yaml: its name is the tool's id"],
  [
    'claude.yaml',
    'pane:\n  colums:\n    90\n',
    'claude.yaml:2: pane.colums: is not a field; the nearest is columns.',
  ],
  [
    'claude.yaml',
    'mode:\n  launch:\n    yolo: []\n',
    'claude.yaml:3: mode.launch.yolo: is not a field; use plan, dont-ask,',
  ],
  [
    'claude.yaml',
    'systemPrompt:\n  takes: txt\n',
    'claude.yaml:2: systemPrompt.takes: must be text, file or folders.',
  ],
  [
    'claude.yaml',
    'interrupt:\n  - type: press\n',
    'claude.yaml:2: interrupt.0.type: must be key or literal.',
  ],
])('%s with %j is refused, and the tool with it', (name, text, fault) => {
  expect(() => profileOf(read(name, text), name.split('.')[0])).toThrow(`tools/${fault}`);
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
