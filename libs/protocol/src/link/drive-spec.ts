import { z } from 'zod';
import { AgentText, Line } from '../text.js';

export const MAX_PLAN_CHARACTERS = 100_000;
export const MAX_STEPS = 500;

export const DriveTarget = z.enum(['tab', 'headless', 'headed']);
export type DriveTarget = z.infer<typeof DriveTarget>;

export const DriveMode = z.enum(['local', 'platform']);

export const HudState = z.enum(['shown', 'hidden', 'removed']);
export type HudState = z.infer<typeof HudState>;

const PageUrl = z
  .string()
  .max(2000)
  .refine((url) => /^https?:$/.test(URL.parse(url)?.protocol ?? ''), 'must be an http or https URL')
  .refine((url) => !URL.parse(url)?.username && !URL.parse(url)?.password, 'must hold no credentials');

export const DriveSpec = z
  .object({
    target: DriveTarget,
    mode: DriveMode,
    url: PageUrl,
    hud: HudState,
    persona: z.string().min(1).max(2000),
    maxSteps: z.int().min(1).max(MAX_STEPS),
    record: z.boolean(),
    plan: z.string().min(1).max(MAX_PLAN_CHARACTERS),
    confirmDangerous: z.boolean(),
  })
  .partial();
export type DriveSpec = z.infer<typeof DriveSpec>;

export const SPEC_DEFAULTS = {
  target: 'headless',
  mode: 'local',
  hud: 'shown',
  maxSteps: 50,
  record: false,
  confirmDangerous: false,
} as const satisfies DriveSpec;

export const Ignored = z.object({
  field: AgentText,
  reason: z.enum(['unknown', 'invalid', 'unavailable']),
  detail: AgentText.optional(),
});
export type Ignored = z.infer<typeof Ignored>;

export const Applied = z.object({
  target: DriveTarget,
  mode: DriveMode,
  url: AgentText.optional(),
  hud: HudState.optional(),
  sessionId: Line.optional().describe('The tab, and no session of Muster'),
});
export type Applied = z.infer<typeof Applied>;

/** Never throws. Each field is judged alone, so a spec from a newer version still runs. */
export function parseDriveSpec(raw: unknown): { spec: DriveSpec; ignored: Ignored[] } {
  const spec: Record<string, unknown> = {};
  const ignored: Ignored[] = [];
  const isObject = typeof raw === 'object' && raw !== null && !Array.isArray(raw);
  for (const [field, value] of Object.entries(isObject ? raw : {})) {
    const schema = Object.hasOwn(DriveSpec.shape, field)
      ? DriveSpec.shape[field as keyof DriveSpec]
      : undefined;
    const { data, error } = schema?.safeParse(value) ?? {};
    if (!schema) ignored.push({ field, reason: 'unknown', detail: 'This version does not know the field.' });
    else if (error) ignored.push({ field, reason: 'invalid', detail: error.issues[0]!.message });
    else if (data !== undefined) spec[field] = data;
  }
  return { spec, ignored };
}
