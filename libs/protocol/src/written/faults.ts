import { z } from 'zod';
import { nearest } from './nearest.js';

/** The keys and list indexes that lead to a value. */
export type Field = PropertyKey[];

type Fault = { field: Field } & (
  | { kind: 'unknown-key'; known: string[] }
  | { kind: 'wrong-kind'; wanted: string[] }
  | { kind: 'other'; message: string }
);

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of fields',
  record: 'a map of fields',
};

const UNITS: Record<string, string> = { string: 'character', array: 'item' };

function bound(origin: string, words: string, limit: number | bigint): string {
  const unit = UNITS[origin];
  return unit ? `must have ${words} ${limit} ${unit}${limit === 1 ? '' : 's'}` : `must be ${words} ${limit}`;
}

/** For the issues that a schema does not word itself. */
const wording: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'too_small':
      if (issue.minimum === 1 && issue.origin in UNITS && !issue.exact) return 'must not be empty';
      return bound(issue.origin, issue.inclusive === false ? 'more than' : 'at least', issue.minimum);
    case 'too_big':
      return bound(issue.origin, issue.inclusive === false ? 'less than' : 'at most', issue.maximum);
    case 'invalid_format':
      return `must match ${issue.pattern ?? issue.format}`;
    case 'unrecognized_keys': {
      // A finished issue no longer has its schema, so the message carries the keys that the schema knows.
      const keys =
        issue.inst instanceof z.ZodRecord ? issue.inst.keyType : (issue.inst as z.ZodObject).keyof();
      return (keys as z.ZodEnum).options.join(' ');
    }
    default:
      return undefined;
  }
};

function faultsOf(issue: z.core.$ZodIssue, under: Field): Fault[] {
  const field = [...under, ...issue.path];
  switch (issue.code) {
    case 'unrecognized_keys': {
      const known = issue.message.split(' ').filter(Boolean);
      return issue.keys.map((key) => ({ kind: 'unknown-key', field: [...field, key], known }));
    }
    case 'invalid_type':
      return [{ kind: 'wrong-kind', field, wanted: [KINDS[issue.expected] ?? issue.expected] }];
    case 'invalid_value':
      return [{ kind: 'wrong-kind', field, wanted: issue.values.map(String) }];
    case 'invalid_union': {
      if ('options' in issue && issue.options)
        return [{ kind: 'wrong-kind', field, wanted: issue.options.map(String) }];
      const forms = issue.errors.map((issues) => issues.flatMap((each) => faultsOf(each, field)));
      return faultsOfClosest(forms, field);
    }
    default:
      return [{ kind: 'other', field, message: issue.message }];
  }
}

/** Of the forms that a value may take, the one that was meant is the one that knows most of its keys. */
function faultsOfClosest(forms: Fault[][], field: Field): Fault[] {
  const wantedBy = (faults: Fault[]): string[] =>
    faults.flatMap((each) =>
      each.kind === 'wrong-kind' && each.field.length === field.length ? each.wanted : [],
    );
  const strangersIn = (faults: Fault[]): Extract<Fault, { kind: 'unknown-key' }>[] =>
    faults
      .filter((each) => each.kind === 'unknown-key')
      .filter((each) => each.field.length === field.length + 1);

  const fitting = forms.filter((faults) => wantedBy(faults).length === 0);
  if (fitting.length === 0)
    return [{ kind: 'wrong-kind', field, wanted: [...new Set(forms.flatMap(wantedBy))] }];
  const fewest = Math.min(...fitting.map((faults) => strangersIn(faults).length));
  const closest = fitting.filter((faults) => strangersIn(faults).length === fewest);
  if (closest.length === 1) return closest[0]!;

  if (fewest === 0) {
    const keys = new Set(closest.map(([first]) => String(first!.field[field.length])));
    return keys.size > 1 ? [{ kind: 'other', field, message: `needs ${either([...keys])}` }] : closest[0]!;
  }
  const known = [...new Set(closest.flatMap((faults) => strangersIn(faults)[0]!.known))];
  const strangers = strangersIn(closest[0]!);
  return [
    { ...(strangers.find((each) => !known.includes(String(each.field.at(-1)))) ?? strangers[0]!), known },
  ];
}

function either(words: string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(words);
}

/** The fix for a name that is not among the known ones. */
export function suggest(written: string, known: string[]): string {
  if (known.length === 0) return 'remove it';
  const meant = nearest(written, known);
  if (!meant) return `use ${either(known)}`;
  // A letter of another script, or one with no width, looks like no mistake at all.
  const code = /[^ -~]/u.exec(written)?.[0].codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  return `the nearest is ${meant}${code ? `, without the character U+${code}` : ''}`;
}

function messageOf(fault: Fault, written: unknown): string {
  if (fault.kind === 'other') return fault.message;
  if (fault.kind === 'unknown-key') {
    const key = String(fault.field.at(-1));
    return fault.known.includes(key)
      ? 'cannot go with the fields beside it; keep one of them'
      : `is not a field; ${suggest(key, fault.known)}`;
  }
  const wanted = either(fault.wanted);
  if (written === undefined) return `is missing; give ${wanted}`;
  if (wanted === KINDS.string && typeof written !== 'object') return 'must be text; put it in quotes';
  const isQuoted = typeof written === 'string' && /^(?:[\d.]+|true|false)$/.test(written);
  return `must be ${wanted}${isQuoted && /number|true/.test(wanted) ? ', with no quotes' : ''}`;
}

/** The value as the schema reads it, or the first thing to fix. That never quotes a value, which may be a secret. */
export function checkWritten<T>(
  schema: z.ZodType<T>,
  value: unknown,
): { data: T } | { field: Field; message: string } {
  const { data, error } = schema.safeParse(value, { error: wording });
  if (!error) return { data };
  const faults = error.issues.flatMap((issue) => faultsOf(issue, []));
  // A misspelt field also makes the right one missing, and is the better thing to report.
  const fault = faults.find(({ kind }) => kind === 'unknown-key') ?? faults[0]!;
  const written = fault.field.reduce((at, key) => (at as Record<PropertyKey, unknown> | null)?.[key], value);
  return { field: fault.field, message: messageOf(fault, written) };
}
