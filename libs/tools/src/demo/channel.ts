import type { AgentEvent } from '../agent-event.js';
import type { Channel } from '../channel.js';

export const demoChannel: Channel = {
  plan({ dir }) {
    const file = `${dir}/events.jsonl`;
    return { args: [], env: { MUSTER_DEMO_EVENTS: file }, file };
  },
  read: (line) => [JSON.parse(line) as AgentEvent],
};
