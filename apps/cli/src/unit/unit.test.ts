import { describe, expect, test } from '@jest/globals';
import { serviceEnvironment } from './environment.js';
import { launchdUnit } from './launchd.js';
import { serviceName, type Service } from './service.js';
import { systemdUnit } from './systemd.js';

const service: Service = {
  name: 'muster-worker-1',
  program: '/usr/bin/node',
  args: ['/opt/muster/main.js', 'worker'],
  env: { PATH: '/usr/bin' },
  logFile: '/home/dev/.muster/worker/worker.log',
};
const person = { uid: 501, home: '/home/dev' };
const root = { uid: 0, home: '/root' };

test('each home has a service name of its own, which stays the same', () => {
  expect(serviceName('/a/.muster')).not.toBe(serviceName('/b/.muster'));
  expect(serviceName('/a b/é')).toBe(serviceName('/a b/é'));
  expect(serviceName('/a b/é')).toMatch(/^[a-z\d-]+$/);
});

test("a service gets the caller's PATH and private CA, and none of their secrets", () => {
  const caller = { PATH: '/bin', NODE_EXTRA_CA_CERTS: 'ca.pem', MUSTER_JOIN_TOKEN: 'a', OPENAI_API_KEY: 'b' };
  expect(serviceEnvironment(caller, '/state', '/here')).toEqual({
    MUSTER_HOME: '/state',
    PATH: '/bin',
    NODE_EXTRA_CA_CERTS: '/here/ca.pem',
  });
});

describe('a systemd unit', () => {
  const lines = (changes: Partial<Service>) =>
    systemdUnit({ ...service, ...changes }, person).text.split('\n');

  test('restarts a failed worker, and stops nothing but the worker', () => {
    expect(lines({})).toEqual(
      expect.arrayContaining(['Restart=on-failure', 'KillMode=process', 'OOMPolicy=continue']),
    );
  });

  test.each([
    ['a b', '"a b"'],
    ['100%h', '"100%%h"'],
    ['$HOME ${X}', '"$$HOME $${X}"'],
    [`it's "so"\\`, `"it's \\"so\\"\\\\"`],
    ['a\nUser=root', '"a\\x0aUser=root"'],
    [';', '";"'],
  ])('passes the argument %j as it is', (arg, written) => {
    expect(lines({ args: [arg] })).toContain(`ExecStart="/usr/bin/node" ${written}`);
  });

  test('doubles no $ where systemd expands none', () => {
    expect(lines({ program: '/a $b%/node', args: [], env: { PATH: '/a $b%"' } })).toEqual(
      expect.arrayContaining(['ExecStart="/a $b%%/node"', 'Environment="PATH=/a $b%%\\""']),
    );
  });

  test('is refused for a program that systemd would not run', () => {
    expect(() => lines({ program: "/it's/node" })).toThrow('no quote or backslash');
  });

  test("is a person's own, and lingers", () => {
    const unit = systemdUnit(service, person);
    expect(unit.file).toBe('/home/dev/.config/systemd/user/muster-worker-1.service');
    expect(unit.text).toContain('WantedBy=default.target');
    expect(unit.enable).toContain('loginctl enable-linger');
    expect(systemdUnit(service, { ...person, configHome: '/xdg' }).file).toMatch(/^\/xdg\/systemd\/user\//);
  });

  test("is the system's for root", () => {
    const unit = systemdUnit(service, root);
    expect(unit.file).toBe('/etc/systemd/system/muster-worker-1.service');
    expect(unit.text).toContain('WantedBy=multi-user.target');
    expect(unit.enable.join('\n')).not.toMatch(/--user|linger/);
  });
});

describe('a launchd plist', () => {
  test('restarts a failed worker, and stops nothing but the worker', () => {
    const { text } = launchdUnit(service, person);
    expect(text).toContain('<key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>');
    expect(text).toContain('<key>AbandonProcessGroup</key><true/>');
  });

  test('escapes what XML would read, and refuses what it cannot hold', () => {
    const { text } = launchdUnit({ ...service, args: ['</string>&$%"\r'], env: { PATH: 'a&b' } }, person);
    expect(text).toContain('<string>&lt;/string&gt;&amp;$%"&#13;</string>');
    expect(text).toContain('<key>PATH</key><string>a&amp;b</string>');
    expect(() => launchdUnit({ ...service, args: ['\x1b'] }, person)).toThrow('control character');
  });

  test("is a person's agent or root's daemon, loaded by a command that a shell can read", () => {
    expect(launchdUnit(service, { ...person, home: "/Users/it's me" }).enable).toContain(
      "launchctl bootstrap gui/501 '/Users/it'\\''s me/Library/LaunchAgents/muster-worker-1.plist'",
    );
    expect(launchdUnit(service, root).enable).toContain(
      "launchctl bootstrap system '/Library/LaunchDaemons/muster-worker-1.plist'",
    );
  });
});
