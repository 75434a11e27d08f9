import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster({ worker: { args: ['--tool-path', 'codex=/nowhere/codex'] } });

const stored = () =>
  cluster.sql(`SELECT (SELECT count(*) FROM "Session") AS sessions, (SELECT count(*) FROM "Turn") AS turns,
       (SELECT count(*) FROM "Event") AS events, (SELECT count(*) FROM "Machine") AS machines`);

let agent;
let before;

beforeAll(async () => {
  agent = await cluster.demo([], { name: 'taken' });
  await agent.send('first', { key: 'used', wait: 30 });
  await agent.reaches('idle');
  writeFileSync(join(cluster.workDir, 'file'), '');
  symlinkSync(cluster.dir, join(cluster.workDir, 'way-out'));
});

beforeEach(async () => {
  before = await stored();
});

afterEach(async () => {
  if (JSON.stringify(await stored()) !== JSON.stringify(before))
    throw new Error('the refusal changed something');
  if (agent.seen('paste').length > 1) throw new Error('the refusal reached the pane');
});

describe('the CLI names the cause and the fix', () => {
  const send = ['send', '-', '-s', 'taken'];
  test.each([
    ['an unknown tool', ['run', 'hi', '--tool', 'nope'], 1, /no tool named nope\. Use one of .*claude/],
    [
      'a tool that is not installed',
      ['start', '--tool', 'codex'],
      1,
      /cannot find \/nowhere\/codex.*--tool-path codex=/,
    ],
    ['an unknown session', ['send', 'hi', '-s', 'nope'], 1, /no session .* nope.*muster ls/],
    ['an empty session name', ['send', 'hi', '-s', ''], 2, /needs an id or a name/],
    ['one wrong name among several', ['stop', '-s', 'taken', '-s', 'nope'], 1, /no session .* nope/],
    ['an unknown turn', ['cancel', 't-0'], 1, /no turn .*muster turns/],
    [
      'an unknown machine',
      ['start', '--tool', 'demo', '--machine', 'nope'],
      1,
      /no machine nope.*muster machines/,
    ],
    [
      'a missing directory',
      ['start', 'hi', '--tool', 'demo', '--dir', 'nope'],
      1,
      /work\/nope does not exist on main.*--dir/,
    ],
    ['a file for a directory', ['start', '--tool', 'demo', '--dir', 'file'], 1, /is not a directory/],
    [
      'a directory outside the roots',
      ['start', '--tool', 'demo', '--dir', '..'],
      1,
      /outside the roots.*--root/,
    ],
    ['a link out of the roots', ['start', '--tool', 'demo', '--dir', 'way-out'], 1, /outside the roots/],
    ['a name that is taken', ['start', '--tool', 'demo', '--name', 'taken'], 1, /Choose another name/],
    ['a name with a space', ['start', '--tool', 'demo', '--name', 'a b'], 1, /name: use 1 to 64 letters/],
    ['an unknown mode', ['start', '--tool', 'demo', '--mode', 'fast'], 1, /mode: .*"plan"/],
    [
      'a mode that the tool lacks',
      ['start', '--tool', 'demo', '--mode', 'auto'],
      1,
      /Use one of plan, manual/,
    ],
    ['bypass where it is not allowed', ['start', '--tool', 'demo', '--mode', 'bypass'], 1, /--allow-bypass/],
    [
      'a key that the tool does not declare',
      ['keys', 'Down', 'x', '-s', 'taken'],
      1,
      /x is not a navigation key of demo.*Use Up/,
    ],
    ['a command with no slash', ['send', 'compact', '--command', '-s', 'taken'], 1, /starts with a slash/],
    ['a resume of a running agent', ['resume', '-s', 'taken'], 1, /nothing to resume/],
    ['a variable with no value', ['start', '--tool', 'demo', '--env', 'UNSET'], 2, /--env takes KEY=VALUE/],
    ['a key used for other text', ['send', 'second', '-s', 'taken', '--key', 'used'], 1, /Use a new key/],
    ['an answer with no dialog', ['answer', 'yes', '-s', 'taken'], 1, /no open choice/],
    ['no tool', ['run', 'hi'], 2, /--tool/],
    ['a timeout that is no number', ['wait', '--timeout', 'soon'], 2, /number of seconds/],
    ['an unknown command', ['sned'], 2, /Did you mean send/],
  ])('%s', async (_name, args, code, message) => {
    expect(await cluster.muster(args)).toEqual({ code, stdout: '', stderr: expect.stringMatching(message) });
  });

  test.each([
    [
      'one byte over the limit',
      'é'.repeat(512 * 1024) + 'x',
      /1048577 bytes, over the limit.*save the text in a file/,
    ],
    ['far over the limit', 'x'.repeat(20_000_000), /over the limit of 1 MB/],
    ['with the code that ends a paste', 'one\ntwo\x1b[201~\r', /U\+001B on line 2.*remove it/],
    ['with a lone carriage return', 'one\rtwo', /U\+000D on line 1/],
    ['with NUL', 'one\0two', /U\+0000/],
    ['with a C1 control', 'one\u009btwo', /U\+009B/],
    ['that is blank', ' \n', /prompt is empty/],
    ['that is not UTF-8', Buffer.from('caf\xe9', 'latin1'), /not UTF-8/],
  ])('a prompt %s', async (_name, input, message) => {
    expect(await cluster.muster(send, { input })).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  test.each([
    ['no token', ['--join', 'http://127.0.0.1:1'], /muster machines invite/],
    [
      'plain HTTP off loopback',
      ['--join', 'http://muster.invalid', '--token', 'x'],
      /plain HTTP.*--allow-http/,
    ],
    ['a missing root', ['--root', 'nope'], /is not a directory/],
  ])('a worker with %s', async (_name, args, message) => {
    const refused = await cluster.muster(['worker', ...args], {
      env: { MUSTER_HOME: cluster.folder('new') },
    });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  });
});

describe('the API answers with a problem document', () => {
  const turns = '/v1/sessions/taken/turns';
  test.each([
    ['malformed JSON', turns, '{"text": "hi"', 400, 'E_MALFORMED'],
    ['bytes that are not UTF-8', turns, Buffer.from('{"text":"caf\xe9"}', 'latin1'), 400, 'E_MALFORMED'],
    ['no body', turns, undefined, 400, 'E_INVALID'],
    ['a body that is no object', turns, 'null', 400, 'E_INVALID'],
    ['a misspelt field', turns, '{"text":"hi","txet":1}', 400, 'E_INVALID'],
    ['half of a surrogate pair', turns, '{"text":"\\ud800"}', 400, 'E_INVALID'],
    ['a wait that is no number', `${turns}?wait=soon`, '{"text":"hi"}', 400, 'E_INVALID'],
    ['NUL in the path', '/v1/sessions/a%00b/turns', '{"text":"hi"}', 400, 'E_INVALID'],
    ['a broken escape in the path', '/v1/sessions/%zz/turns', '{"text":"hi"}', 400, 'E_MALFORMED'],
    ['a relative directory', '/v1/sessions', '{"tool":"demo","dir":"work"}', 400, 'E_INVALID'],
    ['a wrong join token', '/v1/machines/join', '{"token":"nope"}', 401, 'E_INVITE_INVALID'],
    ['a body over the limit', turns, JSON.stringify({ text: 'x'.repeat(9_000_000) }), 413, 'E_TOO_LARGE'],
    ['an unknown route', '/v1/nope', '{}', 404, 'E_NOT_FOUND'],
    ['a form', turns, 'text=hi', 415, 'E_MEDIA_TYPE'],
  ])('%s', async (name, path, body, status, code) => {
    const type = name === 'a form' ? 'application/x-www-form-urlencoded' : 'application/json';
    const headers = { authorization: `Bearer ${cluster.token}`, 'content-type': type };
    const response = await fetch(cluster.url + path, { method: 'POST', headers, body });
    expect(await response.json()).toMatchObject({
      status,
      code,
      detail: expect.any(String),
      fix: expect.any(String),
    });
    expect([response.status, response.headers.get('content-type')]).toEqual([
      status,
      expect.stringContaining('application/problem+json'),
    ]);
  });
});
