import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { PushSubscription as Subscription } from '#protocol';
import { api, CSRF_KEY } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { Problem } from '../ui/feedback.js';
import { Tick } from '../ui/form.js';

/** The login that subscribed. The coordinator forgets a subscription with its login, though the browser does not. */
const SUBSCRIBED_AS = 'muster-push';

async function subscription(): Promise<PushSubscription | null> {
  return (await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription()) ?? null;
}

async function turnOff(): Promise<void> {
  const old = await subscription();
  if (old) await api.unsubscribePush(old.endpoint);
  await old?.unsubscribe();
  localStorage.removeItem(SUBSCRIBED_AS);
}

async function turnOn(): Promise<void> {
  if ((await Notification.requestPermission()) !== 'granted')
    throw new Error('This browser blocks notifications here. Allow them in its settings for this site.');
  await turnOff();
  await navigator.serviceWorker.register('/service-worker.js');
  const [{ pushManager }, { key }] = await Promise.all([navigator.serviceWorker.ready, api.pushKey()]);
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await api.subscribePush(made.toJSON() as Subscription);
  localStorage.setItem(SUBSCRIBED_AS, localStorage.getItem(CSRF_KEY)!);
}

export function Push(): ReactNode {
  const isPossible = 'serviceWorker' in navigator && 'PushManager' in window;
  const action = useAction('push');
  const { data: isOn = false } = useQuery({
    queryKey: ['push'],
    queryFn: async () =>
      localStorage.getItem(SUBSCRIBED_AS) === localStorage.getItem(CSRF_KEY) && !!(await subscription()),
    enabled: isPossible,
  });
  return (
    <>
      <Tick
        checked={isOn}
        disabled={!isPossible || action.isPending}
        onChange={() => action.mutate(isOn ? turnOff : turnOn)}
      >
        Notify me on this device
        <small>
          {isPossible
            ? 'When a session of yours, or one that you were granted, waits, is limited, fails or finishes.'
            : 'This needs HTTPS. On an iPhone, also add this page to the Home Screen.'}
        </small>
      </Tick>
      <Problem error={action.error} />
    </>
  );
}
