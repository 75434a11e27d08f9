/** The push services of Chrome, Chromium, Firefox, Safari and Edge. A leading dot stands for any subdomain. */
const BROWSER_SERVICES = [
  'fcm.googleapis.com',
  'jmt17.google.com',
  '.push.services.mozilla.com',
  '.push.apple.com',
  '.notify.windows.com',
];

/** Any user names an endpoint, so without this any user could have the coordinator call into its own network. */
export function isPushService(
  endpoint: string,
  extraOrigins: string[] = [],
  services: string[] = BROWSER_SERVICES,
): boolean {
  const url = URL.parse(endpoint);
  if (!url || url.username || url.password) return false;
  if (extraOrigins.includes(url.origin)) return true;
  const isHost = (host: string): boolean =>
    host.startsWith('.') ? url.hostname.endsWith(host) : url.hostname === host;
  return url.protocol === 'https:' && url.port === '' && services.some(isHost);
}
