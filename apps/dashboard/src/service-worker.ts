import type { PushPayload } from '#protocol';

declare const self: ServiceWorkerGlobalScope;

self.addEventListener('push', (event) => {
  const { title, body, tag, path } = event.data!.json() as PushPayload;
  // Without `renotify`, a session's next question would replace its last one in silence.
  const options = { body, tag, data: path, icon: '/icon.svg', renotify: true };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(show(self.location.origin + String(event.notification.data)));
});

async function show(url: string): Promise<void> {
  const tabs = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  await (tabs.find((tab) => tab.url === url)?.focus() ?? self.clients.openWindow(url));
}
