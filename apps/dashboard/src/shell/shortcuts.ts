import { useEffect } from 'react';
import { navigate } from 'wouter/use-browser-location';

/** Each follows a `g`. */
const PLACES: Record<string, string> = {
  n: '/',
  s: '/sessions',
  d: '/drives',
  m: '/machines',
  u: '/usage',
  a: '/audit',
  t: '/team',
  c: '/start',
};

export const SHORTCUTS = {
  'g n, g s, g d, g m': 'Needs you, Sessions, Drives, Machines',
  'g u, g a, g t': 'Usage, Audit, Team',
  'g c': 'A new session',
  '/': 'The search, or the prompt',
  'j, k': 'The next or previous session in the list',
};

export function useShortcuts(): void {
  useEffect(() => {
    let last = '';
    const hear = (event: KeyboardEvent): void => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      if (ctrlKey || metaKey || altKey || (target as Element).closest('input, textarea, select, dialog'))
        return;
      const place = last === 'g' && PLACES[key];
      last = key;
      if (!place && key !== '/') return;
      event.preventDefault();
      if (place) navigate(place);
      else document.querySelector<HTMLElement>('[data-main-input]')?.focus();
    };
    addEventListener('keydown', hear);
    return () => removeEventListener('keydown', hear);
  }, []);
}
