// How a flag's value is read.
import { InvalidArgumentError } from 'commander';
import type { Refine } from './spec.js';

export const repeated: Refine = (option) =>
  option.argParser((value, earlier?: string[]) => [...(earlier ?? []), value]);

export const required: Refine = (option) => option.makeOptionMandatory();

export function wholeNumber(most: number): Refine {
  return (option) =>
    option.argParser((text) => {
      if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
      throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
    });
}

const SECONDS_IN: Record<string, number> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400 };

function toSeconds(text: string): number | undefined {
  const [, amount, unit = ''] = /^(\d*\.?\d+)([smhd]?)$/.exec(text) ?? [];
  return amount === undefined ? undefined : Number(amount) * SECONDS_IN[unit]!;
}

export const seconds: Refine = (option) =>
  option.argParser((text) => {
    const parsed = toSeconds(text);
    if (parsed !== undefined) return parsed;
    throw new InvalidArgumentError('Give a number of seconds, such as 90, or a time such as 10m or 2h.');
  });

/** A time ago, or a date. Only ISO dates are taken, since 01/02 means different days to different people. */
export const moment: Refine = (option) =>
  option.argParser((text) => {
    const ago = /[smhd]$/.test(text) ? toSeconds(text) : undefined;
    const local = text.length === 10 ? `${text}T00:00` : text;
    const at = new Date(
      ago === undefined ? (/^\d{4}-\d\d-\d\d/.test(text) ? local : NaN) : Date.now() - ago * 1000,
    );
    if (!Number.isNaN(at.getTime())) return at.toISOString();
    throw new InvalidArgumentError('Give a time ago, such as 2h or 7d, or a date such as 2027-01-31T09:00.');
  });

export const onlyOnce: Refine = (option) =>
  option.argParser((value, earlier?: string) => {
    if (earlier === undefined) return value;
    throw new InvalidArgumentError('This command takes one session.');
  });

export const dollars: Refine = (option) =>
  option.argParser((text) => {
    if (/^\$?\d*\.?\d+$/.test(text)) return Number(text.replace('$', ''));
    throw new InvalidArgumentError('Give an amount in US dollars, such as 2.50.');
  });
