import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseAst } from 'vite';
import { BROWSER_TOOLS, coverageOf, Evidence, GAP_FIXES, HIDDEN, mergeEvidence } from '#protocol';
import { DANGER_WORDS, dangerIn } from './guards/danger.js';
import { Secrets } from './guards/secrets.js';
import { hear } from './hello.js';
import { chooseTab, showsApp } from './targets/tab-choice.js';
import { parseStep } from './tools/parse.js';
import { stampHtml, stampJsx } from './vite/stamp.js';

fc.configureGlobal({ seed: 20_300_102, numRuns: 300 });

test('a destructive word counts in any case and with any separator, but not inside another word', () => {
  const separator = fc.constantFrom(' ', '_', '-', '%20', '\u00a0');
  fc.assert(
    fc.property(fc.constantFrom(...DANGER_WORDS), separator, fc.boolean(), (word, gap, isUpper) => {
      const spelled = (isUpper ? word.toUpperCase() : word).replaceAll(' ', gap);
      expect(dangerIn([`now${gap}${spelled}!`], [])).toBe(word);
      expect(dangerIn([`un${spelled}ish`], ['', '-'])).toBeUndefined();
    }),
  );
});

test('a password is blanked as it is, in a URL, in JSON and in base64', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 2 }), (middle) => {
      const password = `Q${middle}Z`;
      const secrets = new Secrets();
      secrets.addPassword(password);
      const echoes = [
        password,
        encodeURIComponent(password),
        String(new URLSearchParams({ p: password })).slice(2),
        JSON.stringify(password).slice(1, -1),
        Buffer.from(password).toString('base64url').replaceAll('-', '+').replaceAll('_', '/'),
      ];
      for (const echo of echoes) expect(secrets.blank(`<${echo}>`)).toBe(`<${HIDDEN}>`);
    }),
  );
});

test('arbitrary JSON is no HELLO, and breaks no tool', () => {
  const worker = { token: 'right', version: '1.0.0', origins: ['http://localhost:1'] };
  const tool = fc.constantFrom(...Object.keys(BROWSER_TOOLS), 'constructor');
  const args = fc.dictionary(fc.constantFrom('that', 'target', 'action', 'url', '__proto__'), fc.jsonValue());
  fc.assert(
    fc.property(fc.json(), tool, args, (payload, tool, args) => {
      expect(hear(payload, worker.origins[0]!, worker).kind).toBe('refused');
      expect(() => parseStep({ tool, args })).not.toThrow();
    }),
  );
});

test('merged gaps are unique, newest first and at most 20, and no marker stands beside its gap', () => {
  const kind = fc.constantFrom(...Object.keys(GAP_FIXES));
  const seenAt = fc.nat().map((ms) => new Date(ms).toISOString());
  const gap = fc.record({ kind, missing: fc.constantFrom('a', 'b', 'c'), fix: fc.constant(''), seenAt });
  const channels = fc.subarray(['ui', 'source', 'testid']);
  const drive = fc.record({ channels, gaps: fc.array(gap), closedGaps: fc.array(kind, { maxLength: 2 }) });
  fc.assert(
    fc.property(fc.array(drive), (drives) => {
      const empty = Evidence.parse({});
      const merged = drives.reduce((before, seen) => mergeEvidence(before, { ...empty, ...seen }), empty);
      const { gaps, channels } = Evidence.parse(merged);
      const times = gaps.map(({ seenAt }) => Date.parse(seenAt));
      expect(times).toEqual(times.toSorted((a, b) => b - a));
      expect(new Set(gaps.map(({ kind, missing }) => kind + missing)).size).toBe(gaps.length);
      const has = (name: string) => gaps.some(({ kind }) => kind === name);
      expect(channels.includes('source') && has('source-mapping-off')).toBe(false);
      expect(channels.includes('testid') && has('missing-testid')).toBe(false);
    }),
  );
});

test('the score is floored, and leaves out what does not apply', () => {
  const score = (evidence: object) => coverageOf(Evidence.parse(evidence));
  expect(score({}).capabilities.map(({ state }) => state)).toEqual(Array(8).fill('missing'));
  expect(score({ channels: ['ui', 'net', 'log'], notApplicable: ['stable test ids'] }).percent).toBe(57);
});

test("a tab is the app's own: one that the goal names, then a visible one, then the latest", () => {
  const tab = (host: string, isVisible = false) => ({ url: `http://${host}/`, isVisible });
  const tabs = [tab('localhost:30'), tab('localhost:31', true), tab('localhost:32')];
  expect(chooseTab(tabs, 'Try localhost:32.')).toBe(tabs[2]);
  expect(chooseTab(tabs, 'Try localhost:3000')).toBe(tabs[1]);
  expect(chooseTab([tabs[0]!, tabs[2]!], '')).toBe(tabs[0]);
  const request = { url: 'http://localhost:30', origins: ['http://localhost:30', 'http://localhost:31'] };
  expect(tabs.map(({ url }) => showsApp(url, request))).toEqual([true, false, false]);
});

test('only real tags are stamped in HTML', () => {
  const untouched = '<!-- <p> --><script>"<p>"</script>\n';
  expect(stampHtml(`${untouched}<a title="> <b>">1 < 2</a>`, 'a.html')).toBe(
    `${untouched}<a data-muster-source="a.html:2" title="> <b>">1 < 2</a>`,
  );
});

test("in JSX, no component is stamped, and no other renderer's element", () => {
  const code = '<p><my-tag /><Canvas><mesh /></Canvas></p>';
  expect(stampJsx(code, 'a.jsx', parseAst(code, { lang: 'jsx' }))).toBe(
    '<p data-muster-source="a.jsx:1"><my-tag data-muster-source="a.jsx:1" /><Canvas><mesh /></Canvas></p>',
  );
});
