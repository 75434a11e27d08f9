import { z } from 'zod';
import type { AgentEvent } from '../channel/agent-event.js';
import { parseJson } from '../channel/log.js';
import { quotaEvents, type Quota } from '../channel/progress.js';
import { NO_USAGE } from '../channel/usage.js';
import type { ChannelHost } from '../channel/channel.js';

/** Only `classic.Stop` is sure to come before a turn is seen to end, which is when a cost cap is checked. */
const MEASURED_AT = ['session.start', 'turn.start', 'classic.Stop', 'turn.complete', 'session.measure'];

/**
 * A mod runs inside Claude Code, and can ask for the cost and the quota that a status line would be given.
 * That total includes a resumed conversation's past and starts again at a /clear, so the mod adds up its growth.
 */
function modSource(path: string): string {
  return `let loadedAt;
let last;
let spent = 0;

async function measure($) {
  try {
    loadedAt ??= await $.clock.now();
    const { startedAt, cost, rateLimits } = await $.session.usage();
    const isUnpriced = cost.hasUnknownPrice === true;
    if (last?.startedAt === startedAt && !isUnpriced) spent += Math.max(0, cost.usd - last.usd);
    last = { startedAt, usd: cost.usd };
    await $.fs.write(${JSON.stringify(path)}, JSON.stringify({ loadedAt, spent, isUnpriced, rateLimits }));
  } catch {}
}

export function register(on) {
${MEASURED_AT.map((name) => `  on('${name}', async ($, event, next) => (await measure($), next(event)));`).join('\n')}
}
`;
}

/** A plugin of its own, so that a version which knows no mods still loads our hooks. */
export function meterFiles(plugin: string, path: string): Record<string, string> {
  return {
    [path]: '',
    [`${plugin}/.claude-plugin/plugin.json`]: JSON.stringify({ name: 'muster-meter' }),
    [`${plugin}/hooks/hooks.json`]: JSON.stringify({ modules: ['./meter.js'] }),
    [`${plugin}/hooks/meter.js`]: modSource(path),
  };
}

const measurement = z.object({
  loadedAt: z.number(),
  spent: z.number(),
  isUnpriced: z.boolean(),
  rateLimits: z
    .array(
      z
        .object({ kind: z.string(), percentUsed: z.number(), resetsAt: z.string().default('') })
        .transform(({ kind, percentUsed, resetsAt }) => ({
          window: kind,
          percentUsed,
          resetsAt: Date.parse(resetsAt) || undefined,
        })),
    )
    .catch([]),
});

export interface Meter {
  path: string;
  counted?: { loadedAt: number; spent: number; isUnpriced: boolean };
  quota: Quota;
}

const UNPRICED = 'Claude Code knows no price for a model of this conversation, so its cost is not counted.';

/** Moves `meter` on, and gives what has changed. */
export function readMeter(host: ChannelHost, meter: Meter): AgentEvent[] {
  const now = parseJson(measurement, host.text(meter.path));
  if (!now) return [];
  const { rateLimits, ...counted } = now;
  const events: AgentEvent[] = quotaEvents(meter.quota, rateLimits);
  // A mod that is loaded again starts from nothing.
  const costUsd = now.spent - (meter.counted?.loadedAt === now.loadedAt ? meter.counted.spent : 0);
  if (costUsd > 0) events.push({ ...NO_USAGE, costUsd });
  if (now.isUnpriced && !meter.counted?.isUnpriced) events.push({ type: 'notice', message: UNPRICED });
  meter.counted = counted;
  return events;
}
