import { expect, test } from '@jest/globals';
import { until, useTmux } from '../testing/fixture.js';
import { pollActivity, streamsSafely } from './activity-poller.js';
import { ClientProcess } from './client-process.js';
import { CommandClient } from './command-client.js';

const tmux = useTmux();

test('only tmux 3.2 is polled', () => {
  expect(['3.2', '3.2a', '3.3a', '3.20', 'next-3.7'].filter(streamsSafely)).toEqual([
    '3.3a',
    '3.20',
    'next-3.7',
  ]);
});

test('a pane that draws is announced, a quiet one is not, and the poll ends with its client', async () => {
  const [busy, quiet] = [await tmux.shell('while echo; do sleep 0.1; done'), await tmux.spawn(['cat'])];
  const client = new ClientProcess(tmux.options, 'ignore-size,no-output', new AbortController().signal);
  const commands = new CommandClient(client, () => undefined);
  await client.attached;
  let heard: string[] = [];
  const polling = pollActivity(commands, (id) => heard.push(id));
  try {
    await until(
      'the quiet pane to drop out',
      () => heard.slice(-3).join() === [busy.id, busy.id, busy.id].join(),
    );
    heard = [];
    await tmux.server.sendKey(quiet.id, 'x');
    await until('its echo', () => heard.includes(quiet.id));
  } finally {
    client.kill();
  }
  await expect(polling).resolves.toBeUndefined();
});
