import { describeCost } from '#timeline/words';

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

export function count(value: number): string {
  return compact.format(value);
}

export function cost(usd: number | undefined): string {
  return usd === undefined ? '–' : describeCost(usd);
}

export function plural(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

export function fieldsOf(form: HTMLFormElement): Record<string, string | undefined> {
  const entries = [...new FormData(form)].map(([name, value]) => [
    name,
    (value as string).trim() || undefined,
  ]);
  return Object.fromEntries(entries) as Record<string, string | undefined>;
}

export function linesOf(text: string = ''): string[] {
  return text.split('\n').flatMap((line) => line.trim() || []);
}
