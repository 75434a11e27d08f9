import { DateTime, IANAZone } from 'luxon';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WEEKDAYS = 'mon tue wed thu fri sat sun'.split(' ');
const UNIT_MS: Record<string, number> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };

const SPAN = String.raw`(\d{1,6}(?:\.\d+)?) ?(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])`;
const DELAY = new RegExp(String.raw`\b(?:in|after) ((?:${SPAN},? ?(?:and )?){1,4})`, 'i');
const MOMENT = new RegExp(
  String.raw`\b(?:resets?|again|until|at|on) ` +
    String.raw`(?:(?<weekday>${WEEKDAYS.join('|')})[a-z]*,? )?` +
    String.raw`(?:(?<month>${MONTHS.join('|')})[a-z]* (?<day>\d{1,2})(?:st|nd|rd|th)?,? (?:(?<year>\d{4}),? )?)?` +
    String.raw`(?:at )?(?<hour>\d{1,2})(?=:\d\d| ?[ap]m\b)(?::(?<minute>\d\d))? ?(?<half>[ap]m)?` +
    String.raw` ?(?:\((?<zone>[\w/+-]+)\)|(?<bareZone>UTC|GMT(?![+-])))?`,
  'i',
);

/** A clock time is printed without its seconds, so one in the current minute means now and not tomorrow. */
const ROUNDING_MS = 60_000;

/** When a usage limit ends, in epoch milliseconds, from a tool's words about it. Null when they name no time. */
export function parseResetTime(words: string, now: number, localZone: string): number | null {
  const text = words.replace(/\s+/g, ' ');
  const moment = MOMENT.exec(text)?.groups;
  if (moment) return nextMoment(moment, now, localZone);
  const spans = DELAY.exec(text)?.[1]?.matchAll(new RegExp(SPAN, 'gi'));
  if (!spans) return null;
  return Math.round(
    [...spans].reduce(
      (time, [, count, unit]) => time + Number(count) * UNIT_MS[unit![0]!.toLowerCase()]!,
      now,
    ),
  );
}

function nextMoment(parts: Partial<Record<string, string>>, now: number, localZone: string): number | null {
  const zone = parts.zone ?? parts.bareZone ?? localZone;
  const half = parts.half?.toLowerCase();
  const hour = half ? (Number(parts.hour) % 12) + (half === 'pm' ? 12 : 0) : Number(parts.hour);
  const minute = Number(parts.minute ?? 0);
  if (!IANAZone.isValidZone(zone) || Number(parts.hour) > (half ? 12 : 23) || minute > 59) return null;

  const today = DateTime.fromMillis(now, { zone }).startOf('day');
  if (parts.month) {
    const date = {
      month: MONTHS.indexOf(parts.month.toLowerCase()) + 1,
      day: Number(parts.day),
      hour,
      minute,
    };
    // A date without a year is the nearest one: a notice from yesterday has passed, and is not a year away.
    const years = parts.year ? [Number(parts.year)] : [today.year - 1, today.year, today.year + 1];
    const times = years
      .map((year) => DateTime.fromObject({ year, ...date }, { zone }))
      .filter((time) => time.isValid)
      .map((time) => time.toMillis());
    return times.sort((a, b) => Math.abs(a - now) - Math.abs(b - now))[0] ?? null;
  }

  const weekday = WEEKDAYS.indexOf(parts.weekday?.toLowerCase() ?? '') + 1;
  const next = Array.from({ length: 8 }, (_, days) => today.plus({ days }).set({ hour, minute })).find(
    (time) => time.toMillis() > now - ROUNDING_MS && (weekday === 0 || time.weekday === weekday),
  );
  return next?.toMillis() ?? null;
}
