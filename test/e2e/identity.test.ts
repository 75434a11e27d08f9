import { spawn } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from '@jest/globals';
import { MAIN } from '../support/cli.js';
import { openTerminal } from '../support/terminal.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

const SSH_LOGIN = { SSH_TTY: '/dev/pts/7', SSH_CONNECTION: '127.0.0.1 5 127.0.0.1 22' };
const textsOf = async (session) => (await cluster.api.turns(session)).map(({ text }) => text);

/** A long-lived process with an agent's name, which runs each command in a throwaway shell, as agents do. */
function harness(name, env) {
  const program = join(cluster.folder('bin', name), 'claude');
  symlinkSync('/bin/sh', program);
  const loop =
    'while read -r line; do sh -c "$line; echo [exit \\$?]" 2>&1 </dev/null | tr "\\n" " "; echo; done';
  const child = spawn(program, ['-c', loop], {
    cwd: cluster.workDir,
    env: { PATH: process.env.PATH, ...cluster.muster.env, ...env, MAIN, NODE: process.execPath },
  });
  cluster.cleanUps.push(() => child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return async (command) => {
    child.stdin.write(`"$NODE" "$MAIN" ${command}\n`);
    return (await lines.next()).value;
  };
}

test('two terminals each reach their own session without --session, and a third reaches none', async () => {
  const terminals = [openTerminal(cluster), openTerminal(cluster), openTerminal(cluster)];
  for (const [at, terminal] of terminals.slice(0, 2).entries()) {
    terminal.type(`muster start --tool demo --name own-${at}`);
    await terminal.shows('[exit 0]');
  }
  for (const [at, terminal] of terminals.entries()) terminal.type(`muster send from-${at} --wait`);
  await Promise.all([0, 1].map((at) => terminals[at].shows(`You said: from-${at}`)));
  await terminals[2].shows('not bound to a session');

  terminals[2].type('muster use own-0; muster send moved --wait; muster whoami');
  await terminals[2].shows("own-0, by this terminal's binding");
  expect([await textsOf('own-0'), await textsOf('own-1')]).toEqual([['from-0', 'moved'], ['from-1']]);
});

test.each([
  ['their processes', () => ({})],
  ["their tools' own session ids", (name) => ({ CLAUDE_CODE_SESSION_ID: name })],
])('two agents under one login are told apart by %s', async (how, variables) => {
  const names = ['a', 'b'].map((letter) => `${letter}-${how.length}`);
  const agents = names.map((name) => harness(name, { ...SSH_LOGIN, ...variables(name) }));
  for (const [at, agent] of agents.entries()) await agent(`start --tool demo --name ${names[at]}`);
  for (const [at, agent] of agents.entries()) await agent(`send from-${names[at]} --wait`);
  expect(await Promise.all(names.map(textsOf))).toEqual(names.map((name) => [`from-${name}`]));

  await agents[0]('stop');
  expect(await agents[0]('send stray')).toContain('not bound');
  expect((await cluster.api.session(names[1])).status).not.toBe('ended');
});

test("an agent may work in its person's session, but not end it or share it with another agent", async () => {
  const person = { env: { ...SSH_LOGIN, SSH_TTY: '/dev/pts/8' } };
  const agent = (id) => ({ env: { ...person.env, CODEX_THREAD_ID: id } });
  await cluster.muster.json(['start', '--tool', 'demo', '--name', 'persons'], person);

  await cluster.muster.json(['send', 'adopter'], agent('one'));
  expect((await cluster.muster(['stop'], agent('one'))).stderr).toContain('add `-s persons`');
  expect((await cluster.muster(['send', 'second'], agent('two'))).stderr).toContain('not bound');
  await cluster.muster.json(['start', '--tool', 'demo'], agent('two'));
  expect(await cluster.muster.json(['stop'], person)).toMatchObject({ name: 'persons', status: 'ended' });
  expect(await textsOf('persons')).toEqual(['adopter']);
});

test('a caller with no keys may leave out --session only while it has started one', async () => {
  const { id } = await cluster.muster.json(['start', '--tool', 'demo']);
  expect(await cluster.muster.json(['whoami'])).toMatchObject({
    keys: [],
    session: { sessionId: id, step: 'only-session' },
  });
  expect(await cluster.muster.json(['send', 'hello'])).toMatchObject({ sessionId: id });

  const second = await cluster.muster.json(['start', '--tool', 'demo']);
  expect(await cluster.muster(['send', 'hello'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(second.name),
  });
  expect(await cluster.muster(['show'])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('unbound'),
  });
  expect(await cluster.muster.json(['send', 'hello'], { env: { MUSTER_SESSION_ID: id } })).toMatchObject({
    sessionId: id,
  });
});
