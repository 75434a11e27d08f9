import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { channels, type ChannelContext, type ChannelCursor, type ChannelName } from '#tools';
import { readText } from './files.js';

export interface ChannelLaunch {
  /** These go before the user's own arguments. */
  args: string[];
  env: Record<string, string>;
  cursor: ChannelCursor;
}

/** Writes what switches a tool's channel on into the session's folder, replacing an earlier launch's. */
export function prepareChannel(name: ChannelName, context: ChannelContext): ChannelLaunch {
  const host = { now: Date.now(), text: readText, randomId: randomUUID };
  const { files, ...launch } = channels[name].plan(context, host);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: 0o600 });
  }
  return launch;
}
