import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ChannelMachine } from '../testing/channel-machine.js';
import { claudeChannel } from './channel.js';

function measure(machine: ChannelMachine, fields: object) {
  machine.replace('/session/meter.json', {
    loadedAt: 1,
    spent: 0,
    isUnpriced: false,
    rateLimits: [],
    ...fields,
  });
  machine.read();
}

test('each cost is counted once, however often it is read and the mod is loaded again', () => {
  const property = fc.property(fc.array(fc.array(fc.nat(5))), (loads) => {
    const machine = new ChannelMachine(claudeChannel);
    for (const [loadedAt, costs] of loads.entries()) {
      let spent = 0;
      for (const cost of costs) measure(machine, { loadedAt, spent: (spent += cost) });
    }
    expect(machine.usage.map(({ costUsd }) => costUsd)).toEqual(loads.flat().filter(Boolean));
  });
  fc.assert(property, { seed: 1 });
});

test('a model with no price and a spent quota are each told once', () => {
  const machine = new ChannelMachine(claudeChannel);
  const resetsAt = '2100-01-01T00:00:00Z';
  const fields = { isUnpriced: true, rateLimits: [{ kind: 'seven_day', percentUsed: 100, resetsAt }] };
  measure(machine, fields);
  measure(machine, fields);
  expect(machine.usage).toEqual([]);
  expect(machine.progress).toEqual([
    {
      type: 'rate-limit',
      limit: { status: 'rejected', window: 'seven_day', resetsAt: Date.parse(resetsAt) },
    },
    { type: 'notice', message: expect.stringContaining('no price') },
  ]);
});
