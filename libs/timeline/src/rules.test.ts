import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { judgeCommand } from './rules.js';

const RULES = { allow: ['npm test', 'git log *'], deny: ['rm -rf', 'git log --output'] };
const effect = (command) => judgeCommand(RULES, command)?.effect;

test.each(['npm test', ' npm test\n', 'git log', 'git log -3 --format=%s', `git log --grep 'a; b' "c d"`])(
  '%j is allowed',
  (command) => {
    expect(effect(command)).toBe('allow');
  },
);

test.each([
  'npm test; touch x',
  'npm test --watch',
  'npm testing',
  'npm test\r',
  'X=1 npm test',
  'git logs',
  'git log && touch x',
  'git log\ntouch x',
  'git log > x',
  'git log $(touch x)',
  'git log "`touch x`"',
  'git log <(touch x)',
  `git log \\'; touch x; \\'`,
  `git log 'open`,
  'git log *',
  'git log ~',
])('%j is left to a person', (command) => {
  expect(effect(command)).toBeUndefined();
});

test.each(['npm test; rm -rf x', 'sudo "/bin/rm"  -rf x', 'echo $(r\\m -rf x)', 'git log --output x'])(
  '%j is denied',
  (command) => {
    expect(effect(command)).toBe('deny');
  },
);

test.each(['git push *', 'git push*', 'git push:*'])('the denial %j wins over a wider allow rule', (rule) => {
  const effectOf = (command) => judgeCommand({ allow: ['git *'], deny: [rule] }, command).effect;
  expect(['git push', 'git push -f origin', 'git pull'].map(effectOf)).toEqual(['deny', 'deny', 'allow']);
});

test('whatever a wildcard allows has no character outside quotes that a shell acts on', () => {
  const tail = fc.string({
    unit: fc.constantFrom(...Array.from(`aaa   ''""\\;&|<>()$\`\n#*{`)),
    maxLength: 8,
  });
  fc.assert(
    fc.property(tail, (words) => {
      fc.pre(effect(`git log ${words}`) === 'allow');
      let quote = '';
      const acted = [];
      for (const char of words.trimEnd()) {
        if (char === quote || (!quote && `'"`.includes(char))) quote = quote ? '' : char;
        else if (!{ '': /[a ]/, '"': /[^$`\\]/, "'": /./ }[quote].test(char)) acted.push(char);
      }
      expect([acted, quote]).toEqual([[], '']);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
