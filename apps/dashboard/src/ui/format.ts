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

/** `owner/name`, from a URL in any of git's forms or from a path. */
export function shortRepo(repo: string): string {
  return repo
    .replace(/(\.git)?\/*$/, '')
    .split(/[/:]/)
    .slice(-2)
    .join('/');
}
