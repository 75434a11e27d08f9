import { expect, test } from '@jest/globals';
import {
  ChannelMachine,
  failed,
  forAnyRestarts,
  interrupted,
  planOf,
  usageOf,
} from '../testing/channel-machine.js';
import { afterResume, capture, conversationIn, onlyItsOwnTurn, script } from '../testing/channel-script.js';
import { opencodeChannel } from './channel.js';

const session = capture(import.meta.url, 'session');
const resumed = capture(import.meta.url, 'resume');
const conversation = conversationIn(/\/\.local\/share\/opencode$/);

test('a session gives the same events wherever the worker restarts', () => {
  const turns = [
    [conversation, script.unicode, script.pasted, script.approved],
    [script.refused, interrupted, script.silent, interrupted, script.streaming, interrupted],
    [script.failing, failed('The mock model refuses.'), script.queued, script.subAgent],
    [conversation, script.afterClear],
  ];
  forAnyRestarts(opencodeChannel, session, (events, usage) => {
    expect(events).toEqual(turns.flat(2));
    expect(usage).toEqual(usageOf(11));
  });
});

test('a resume replays nothing', () => {
  expect(afterResume(opencodeChannel, session, resumed)).toEqual(onlyItsOwnTurn);
});

test("a fork's copies of finished messages give no events", () => {
  const machine = new ChannelMachine(opencodeChannel).append(...resumed);
  machine.read();
  const copies = resumed.filter(([, { info }]) => info?.role !== 'assistant' || info.time.completed);
  expect(machine.append(...copies).read()).toEqual([]);
  expect(machine.usage).toEqual([{ ...usageOf(1), costUsd: 0.0002 }]);
});

test("the user's own variables are left alone", () => {
  const theirs = {
    OPENCODE_TUI_CONFIG: '/tui.json',
    OPENCODE_CONFIG: '/config.json',
    OPENCODE_SERVER_PASSWORD: 'theirs',
  };
  expect(planOf(opencodeChannel, { env: theirs }).env).toEqual({
    OPENCODE_CONFIG_CONTENT: '{"plugin":["/session/muster.js"]}',
    OPENCODE_SERVER_PASSWORD: 'theirs',
  });
});
