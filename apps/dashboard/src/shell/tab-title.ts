import { useEffect } from 'react';
import { onEnd, sessions } from '../api/sessions.js';

let page = '';
/** Sessions that have ended while the tab was out of sight. */
let ended = 0;

function draw(): void {
  const needy = sessions.get().needy.length;
  document.title = [needy > 0 && `(${needy})`, ended > 0 && `${ended} ended ·`, page, '· Muster']
    .filter(Boolean)
    .join(' ');
  const icon = document.querySelector('link[rel=icon]')!;
  const href = needy + ended > 0 ? '/icon-alert.svg' : '/icon.svg';
  if (icon.getAttribute('href') !== href) icon.setAttribute('href', href);
  // Only an installed app has a badge.
  if ('setAppBadge' in navigator) navigator.setAppBadge(needy).catch(() => undefined);
}

sessions.subscribe(draw);
onEnd(({ access }) => (ended += Number(document.hidden && access !== 'none')));
document.addEventListener('visibilitychange', () => {
  ended = 0;
  draw();
});

export function useTitle(title: string): void {
  useEffect(() => {
    page = title;
    draw();
  }, [title]);
}
