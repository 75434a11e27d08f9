import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { coverageOf, SOURCE_MAPPING_CAPABILITY } from '#protocol';
import { createBrowsers } from '../../apps/worker/src/browser/index.js';
import { openDrive, show } from '../support/drive.js';
import { startSite } from '../support/site.js';

let site, drive;
beforeAll(async () => {
  site = await startSite({ '/': 'Home' });
  drive = await openDrive(createBrowsers({}), site.url);
});
afterAll(() => Promise.all([drive?.page.close(), site.stop()]));

const gapsOf = (kind) => drive.app().gaps.flatMap((gap) => (gap.kind === kind ? gap.missing : []));

test('a control that a plan cannot name is a gap, until every control has a role', async () => {
  const box = (text) => `<div style="cursor: pointer; width: 40px; height: 40px">${text}</div>`;
  await show(drive, site, box('Buy') + box(''));
  const [worded, bare] = (await drive.ok('snapshot')).elements;
  const click = async ({ ref }) => (await drive.run('act', { action: 'click', target: { ref } })).replay;
  expect([(await click(worded)).target, gapsOf('undeclared-control')]).toEqual([{ text: 'Buy' }, []]);
  expect([await click(bare), gapsOf('undeclared-control')]).toEqual([undefined, ['div ""']]);
  await drive.ok('snapshot');
  expect(gapsOf('undeclared-control')).toHaveLength(1);

  await show(drive, site, '<button>Buy</button><button aria-label=Close></button>');
  await drive.ok('snapshot');
  expect(gapsOf('undeclared-control')).toEqual([]);
});

test('a failed check on the one element with no stamp is a gap that leaves the score, until all have one', async () => {
  const stamp = 'data-muster-source="src/cart.tsx:3:5"';
  const page = (more) => `<button ${stamp}>Buy</button><button data-testid=pay ${more}>Pay</button>`;
  const check = (equals) =>
    drive.fault('assert', { that: { text: { target: { testId: 'pay' }, equals } }, timeoutMs: 0 });
  await show(drive, site, page(''));
  expect([await check('Pay'), gapsOf('no-source-mapping')]).toEqual([undefined, []]);
  expect(await check('Paid')).toBe('check_failed');
  await drive.ok('snapshot');
  expect([gapsOf('no-source-mapping'), gapsOf('source-mapping-off')]).toEqual([['pay'], []]);
  expect(coverageOf(drive.app()).capabilities).toContainEqual({
    name: SOURCE_MAPPING_CAPABILITY,
    state: 'seen',
  });

  await show(drive, site, page(stamp));
  await drive.ok('snapshot');
  expect(gapsOf('no-source-mapping')).toEqual([]);
});
