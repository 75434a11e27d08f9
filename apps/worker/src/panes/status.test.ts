import { expect, test } from '@jest/globals';
import { nextStatus, STARTING } from './status.js';

const dialog = { title: 'Proceed?', body: 'ls', options: [{ id: '1', label: 'Yes' }], highlighted: '1' };
const screens = {
  idle: { status: 'idle', composer: { text: '', drawn: '❯' } },
  blankLines: { status: 'idle', composer: { text: '', drawn: '❯\n' } },
  draft: { status: 'idle', composer: { text: 'half' } },
  strange: { status: 'unknown' },
  dialog: { status: 'waiting', dialog },
};

/** The state after each look. A look is `[time, screen, other facts]`. */
function states(...looks) {
  let status = { state: STARTING };
  return looks.map(([now, screen, facts]) => {
    const reading = { mode: 'manual', composer: null, dialog: null, background: null, ...screens[screen] };
    status = nextStatus(status, {
      now,
      reading,
      turnIsOpen: false,
      composerIsOurs: false,
      startsBy: 60_000,
      profile: { startupMs: 60_000 },
      strange: () => ({}),
      ...facts,
    });
    return status.state;
  });
}

test('a strange screen is starting until the tool has had its time, and then unknown', () => {
  expect(
    states([0, 'strange'], [59_000, 'strange'], [60_000, 'strange']).map(({ status }) => status),
  ).toEqual(['starting', 'starting', 'unknown']);
});

test('a half-drawn frame changes nothing, and one that lasts is unknown', () => {
  const seen = states(
    [0, 'idle'],
    [10, 'strange'],
    [20, 'idle'],
    [900, 'strange'],
    [1500, 'strange'],
    [1900, 'strange'],
  );
  expect(seen.map(({ status }) => status)).toEqual(['idle', 'idle', 'idle', 'idle', 'idle', 'unknown']);
});

test('an open turn is working even where the screen looks idle, and a dialog outranks it', () => {
  const open = { turnIsOpen: true };
  expect(states([0, 'idle', open], [1, 'dialog', open]).map(({ status }) => status)).toEqual([
    'working',
    'waiting',
  ]);
});

test('a draft outlasts a dialog over it and lingers once gone, and our own text is none', () => {
  const seen = states(
    [0, 'draft', { composerIsOurs: true }],
    [1, 'draft'],
    [2, 'dialog'],
    [3, 'idle'],
    [1003, 'idle'],
  );
  expect(seen.map(({ draft }) => draft)).toEqual([false, true, true, true, false]);
});

test('a dialog keeps its id while it shows, and a later look-alike gets another', () => {
  const [first, same, , twin] = states([0, 'dialog'], [1, 'dialog'], [2, 'idle'], [3, 'dialog']).map(
    ({ choice }) => choice?.id,
  );
  expect([same === first, twin === first]).toEqual([true, false]);
});

test('a composer that has grown by blank lines holds a draft', () => {
  expect(states([0, 'idle'], [1, 'blankLines']).map(({ draft }) => draft)).toEqual([false, true]);
});

test('a composer that gives way to a start-up dialog was never idle, and a restart after it is still starting', () => {
  const slow = { profile: { startupMs: 60_000, settleMs: 1000 } };
  const looks = [
    [0, 'idle'],
    [200, 'dialog'],
    [900, 'strange'],
    [5000, 'strange'],
    [6000, 'idle'],
    [7000, 'idle'],
  ];
  const seen = states(...looks.map((look) => [...look, slow])).map(({ status }) => status);
  expect(seen).toEqual(['starting', 'waiting', 'waiting', 'starting', 'starting', 'idle']);
});

test('a composer is not idle while its channel says that the tool is starting, up to a limit', () => {
  const early = { toolIsStarting: true };
  const statuses = (...looks) => states([0, 'idle', early], ...looks).map(({ status }) => status);
  expect(statuses([9000, 'idle', early], [9001, 'idle'])).toEqual(['starting', 'starting', 'idle']);
  expect(statuses([15_000, 'idle', early])).toEqual(['starting', 'idle']);
});
