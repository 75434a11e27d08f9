import { z } from 'zod';
import { Line, type HelloFailure } from '#protocol';
import { PAGE_PROTOCOL } from './page-api.js';

const MAX_MESSAGE_CHARACTERS = 1_000_000;

/** Keeps the readable names, so that one bad one does not cost the page its HELLO. */
const names = (most: number): z.ZodType<string[]> =>
  z
    .array(z.unknown())
    .default([])
    .transform((all) => all.flatMap((name) => Line.safeParse(name).data ?? []).slice(0, most));

const Envelope = z.object({ token: z.unknown().optional(), protocol: z.unknown().optional() });

const Message = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('signal'), name: z.string(), detail: z.unknown().optional() }),
  z.object({
    kind: z.literal('hello'),
    isLate: z.boolean().default(false),
    hasStore: z.boolean().default(false),
    stack: names(20),
    adapters: names(20),
    notApplicable: names(8),
    app: z.string().optional(),
  }),
]);

/** What the build plugin writes. It comes from the app's copy of Muster, which need not be the worker's. */
const Announcement = z.object({
  protocol: z.int(),
  version: Line,
  name: Line.optional().catch(undefined),
  checkout: Line.optional().catch(undefined),
});
export type Announcement = z.infer<typeof Announcement>;

export type Hello = Extract<z.infer<typeof Message>, { kind: 'hello' }> & { announced?: Announcement };
export type Heard =
  | Hello
  | { kind: 'signal'; name: string; detail?: unknown }
  | ({ kind: 'refused' } & Omit<HelloFailure, 'at'>);

function json(text: string): unknown {
  try {
    return text.length > MAX_MESSAGE_CHARACTERS ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Before 1.0 a minor release may break things. */
function series(version: string): string {
  return version.split('.', version.startsWith('0.') ? 2 : 1).join('.');
}

/** Never throws. `origin` is the browser's word for where the message came from, not the page's. */
export function hear(
  payload: string,
  origin: string,
  worker: { token: string; version: string; origins: string[] },
): Heard {
  const refused = (reason: string, sdkVersion?: string): Heard => ({ kind: 'refused', reason, sdkVersion });
  if (!worker.origins.includes(origin))
    return refused(`port: ${origin} is not on a port that may be driven.`);
  const raw = json(payload);
  const envelope = Envelope.safeParse(raw).data;
  if (envelope && envelope.token !== worker.token) {
    return refused("token: the message did not carry this drive's token. Load the page again.");
  }
  const message = envelope?.protocol === PAGE_PROTOCOL ? Message.safeParse(raw).data : undefined;
  if (!message) return refused('protocol: the page sent a message that cannot be read.');
  if (message.kind === 'signal' || message.app === undefined) return message;

  const announced = Announcement.safeParse(json(message.app)).data;
  if (announced?.protocol !== PAGE_PROTOCOL) {
    const reason = `protocol: the app's build plugin does not speak protocol ${PAGE_PROTOCOL}. Update it or the worker.`;
    return refused(reason, announced?.version);
  }
  if (series(announced.version) !== series(worker.version)) {
    const reason = `version skew: the app's build plugin is ${announced.version} and the worker is ${worker.version}. Update the older.`;
    return refused(reason, announced.version);
  }
  return { ...message, announced };
}
