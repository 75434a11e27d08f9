import type { IncomingHttpHeaders } from 'node:http';
import { CSRF_HEADER } from '#protocol';

// A browser sends a host's cookies to all its ports, where an agent's own server may listen. So a login is a
// secret in two halves: an HttpOnly cookie that no script reads, and a CSRF token that only this origin has.

function cookieName({ host = '' }: IncomingHttpHeaders): string {
  return `muster${/:(\d+)$/.exec(host)?.[1] ?? ''}`;
}

export function setCookie(headers: IncomingHttpHeaders, value: string, seconds: number): string {
  const secure = headers.origin?.startsWith('https:') ? '; Secure' : '';
  return `${cookieName(headers)}=${value}; Max-Age=${seconds}; Path=/v1; HttpOnly; SameSite=Strict${secure}`;
}

export function joinHalves(cookie: string, csrf: string): string {
  return `${cookie}.${csrf}`;
}

export function browserSecret(headers: IncomingHttpHeaders): string | undefined {
  const csrf = headers[CSRF_HEADER] ?? headers['sec-websocket-protocol']?.split(',')[1]?.trim();
  const cookie = csrf && new RegExp(`(?:^|; )${cookieName(headers)}=(\\w+)`).exec(headers.cookie ?? '')?.[1];
  return cookie && joinHalves(cookie, String(csrf));
}
