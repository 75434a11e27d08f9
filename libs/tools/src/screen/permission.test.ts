import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BUILT_IN_PROFILES } from '../built-in-profiles.js';
import type { PendingCommand } from '../channel/channel.js';
import type { Dialog } from './reading.js';
import { capture, captureNames } from '../testing/captures.js';
import { readPermission } from './permission.js';
import { readScreen } from './read-screen.js';

const profileOf = (tool: string) => BUILT_IN_PROFILES.find(({ id }) => id === tool)!;
const dialogIn = (tool: string, name: string) =>
  readScreen(profileOf(tool), capture(profileOf(tool), name)).dialog;

const TOOLS = [
  ['claude', 'printenv > env-claude.txt', '4'],
  ['codex', 'printenv > env-codex.txt', '3'],
  ['gemini', 'printenv > env-gemini.txt', '3'],
  ['opencode', 'printenv > env-opencode.txt', '3'],
  ['copilot', 'printenv > env-copilot.txt', '2'],
  ['qwen', 'printenv > env-qwen.txt', '4'],
  ['command-code', 'printenv > env-cmdc.txt', '3'],
];

/** A tool's real shell dialog, with other text in the place of its command. */
function read(tool: string, shown: string, pending: PendingCommand[]) {
  const [, original = ''] = TOOLS.find(([id]) => id === tool)!;
  const real = dialogIn(tool, 'approval-shell')!;
  const at = real.body.lastIndexOf(original);
  const body = real.body.slice(0, at) + shown + real.body.slice(at + original.length);
  const dialog: Dialog = { ...real, body, fenced: real.fenced && shown };
  return readPermission(profileOf(tool), dialog, pending);
}

test.each(TOOLS)('%s asks about %j, to be run once or refused', (tool, command, deny) => {
  expect(read(tool, command, ['git status', command])).toEqual({ command, allow: '1', deny });
});

test.each(TOOLS)('no other dialog of %s is taken for that command', (tool, command) => {
  const others = captureNames(profileOf(tool)).filter((name) => name !== 'approval-shell');
  const dialogs = others.flatMap((name) => dialogIn(tool, name) ?? []);
  expect(dialogs.length).toBeGreaterThan(1);
  for (const dialog of dialogs) expect(readPermission(profileOf(tool), dialog, [command])).toBe('unknown');
});

test('the screen alone names no command', () => {
  expect(read('codex', 'ls', [])).toBe('unknown');
  expect(read('codex', 'ls -l', ['ls'])).toBe('unknown');
});

test("the command keeps the channel's white space, which the screen has lost", () => {
  const command = "echo  'a b'\n\tls";
  expect(read('codex', "echo 'a\nb'\nls", [command])).toMatchObject({ command });
});

test.each<[string, string, PendingCommand[]]>([
  ['another differs only in white space', 'echo a\nrm b', ['echo a rm b', 'echo a\nrm b']],
  ['it is the end of another', 'ls', ['ls', 'rm b; ls']],
  ['a description could supply its start', 'echo a\nrm b', ['echo a rm b', 'rm b']],
  ['another loses its middle at the edge of the pane', 'echo a\nb', ['echo a b', 'echo a;rm b']],
  ['a call is open whose command is not known', 'ls', ['ls', null]],
  ['it has a character that is not drawn', 'ls\r', ['ls\r']],
])('a command is in doubt when %s', (_when, shown, pending) => {
  for (const [tool] of TOOLS) expect([tool, read(tool!, shown, pending)]).toEqual([tool, 'doubtful']);
});

test("claude's notes under a command are no part of it", () => {
  const profile = profileOf('claude');
  const { text, title } = capture(profile, 'approval-shell');
  const rows = text.split('\n');
  const noted = rows.toSpliced(rows.findLastIndex((row) => row.includes('╌╌')) + 1, 0, ' │ Needs approval');
  const dialog = readScreen(profile, { text: noted.join('\n'), title }).dialog!;
  const command = 'printenv > env-claude.txt';
  expect(dialog.body).toContain('Needs approval');
  expect(readPermission(profile, dialog, [command])).toMatchObject({ command });
  expect(readPermission(profile, dialog, [`${command} Needs approval`])).toBe('unknown');
});

test('a command that has scrolled is not named', () => {
  const dialog = dialogIn('claude', 'approval-tall-80x24')!;
  const forged = { ...dialog, body: `Bash command\n${dialog.body}` };
  expect(readPermission(profileOf('claude'), forged, [dialog.body])).toBe('unknown');
});

test('however a command is wrapped and clipped, and whatever else is open, no other is named', () => {
  const word = fc.constantFrom('a', 'b', 'ab', 'rm', ';', ' ', '\n');
  const text = fc.array(word, { maxLength: 8 }).map((words) => `x${words.join('')}`);
  const layout = fc.record({ width: fc.integer({ min: 3, max: 20 }), clipped: fc.nat(2) });
  let named = 0;
  const property = fc.property(
    fc.constantFrom(...TOOLS.map(([tool]) => tool!)),
    text,
    fc.array(text, { maxLength: 3 }),
    layout,
    (tool, command, others, { width, clipped }) => {
      const rows = command.match(new RegExp(`.{1,${width}}`, 'g'))!;
      const shown = rows.map((row) => row.slice(0, width - clipped).trim()).filter(Boolean);
      // The worst company for a command is one that spells just what is shown.
      for (const pending of [others, [shown.join(' ')]]) {
        const reading = read(tool, shown.join('\n'), [...pending, command]);
        if (typeof reading === 'string') continue;
        named += 1;
        expect(reading.command).toBe(command);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(named).toBeGreaterThan(100);
});
