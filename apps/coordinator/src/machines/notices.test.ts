import { expect, test } from '@jest/globals';
import { PLATFORM_LINK_VERSION as protocol } from '#protocol';
import { noticesFor } from './notices.js';

test.each([
  [{ version: '0.10.0', protocol }, []],
  [
    { version: '0.9.0', protocol },
    [{ level: 'update', text: expect.stringContaining('Install Muster 0.10.0') }],
  ],
  [
    { version: '0.11.0', protocol },
    [{ level: 'info', text: expect.stringContaining('Upgrade the coordinator') }],
  ],
  [
    { version: '1.0.0', protocol: protocol + 1 },
    [{ level: 'warn', text: expect.stringContaining('no new sessions') }],
  ],
])('a worker at %j is told which side to upgrade', (report, notices) => {
  expect(noticesFor(report, '0.10.0', [])).toEqual(notices);
});
