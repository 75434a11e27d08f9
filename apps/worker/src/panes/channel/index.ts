import { readFileSync, watch, writeFileSync, type FSWatcher } from 'node:fs';
import { channels, type AgentEvent, type ChannelContext, type ChannelName } from '#tools';

export type ChannelCursor = { file: string; offset: number };
export interface ChannelLaunch {
  args: string[];
  env: Record<string, string>;
  cursor: ChannelCursor;
}

export function prepareChannel(name: ChannelName, context: ChannelContext): ChannelLaunch & { userArgs?: string[] } {
  const { args, env, file } = channels[name].plan(context);
  writeFileSync(file, '');
  return { args, env, cursor: { file, offset: 0 } };
}

export class ChannelFollower {
  private readonly watcher: FSWatcher;

  constructor(
    private readonly name: ChannelName,
    private cursor: ChannelCursor,
    _pid: number,
    private readonly onEvents: (events: AgentEvent[], cursor: ChannelCursor) => void,
  ) {
    this.watcher = watch(cursor.file, () => this.drain());
  }

  drain(): void {
    const { file, offset } = this.cursor;
    const bytes = readFileSync(file);
    const end = bytes.lastIndexOf('\n') + 1;
    if (end <= offset) return;
    this.cursor = { file, offset: end };
    const lines = bytes.toString('utf8', offset, end - 1).split('\n');
    this.onEvents(lines.flatMap(channels[this.name].read), this.cursor);
  }

  noteTitle(_title: string): void {}

  close(): void {
    this.watcher.close();
  }
}
