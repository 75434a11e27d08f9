import { useSyncExternalStore, type ReactNode } from 'react';
import { age } from '#timeline/words';

const ticks = new EventTarget();
setInterval(() => ticks.dispatchEvent(new Event('tick')), 1000);

function subscribe(listener: () => void): () => void {
  ticks.addEventListener('tick', listener);
  return () => ticks.removeEventListener('tick', listener);
}

/** How long ago, kept current. */
export function Age({ since }: { since: string }): ReactNode {
  const text = useSyncExternalStore(subscribe, () => age(since));
  return (
    <time dateTime={since} title={new Date(since).toLocaleString()}>
      {text}
    </time>
  );
}

export function SecondsUntil({ at }: { at: string }): ReactNode {
  return useSyncExternalStore(subscribe, () => Math.max(0, Math.ceil((Date.parse(at) - Date.now()) / 1000)));
}

const clock = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const calendar = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeStyle: 'medium',
  hourCycle: 'h23',
});

export function Moment({ at, isShort }: { at: string; isShort?: boolean }): ReactNode {
  const date = new Date(at);
  return (
    <time dateTime={at} title={calendar.format(date)}>
      {(isShort ? clock : calendar).format(date)}
    </time>
  );
}
