import { resolve } from 'node:path';

/** A service starts with next to nothing. The rest of the caller's variables may be secrets, and stay out. */
const CARRIED = ['PATH', 'HOME', 'SHELL', 'LANG', 'LC_ALL', 'LC_CTYPE', 'MUSTER_LOG'];

export function serviceEnvironment(
  caller: NodeJS.ProcessEnv,
  musterHome: string,
  cwd: string,
): Record<string, string> {
  const env: Record<string, string> = { MUSTER_HOME: musterHome };
  for (const name of CARRIED) if (caller[name]) env[name] = caller[name];
  if (caller.NODE_EXTRA_CA_CERTS) env.NODE_EXTRA_CA_CERTS = resolve(cwd, caller.NODE_EXTRA_CA_CERTS);
  return env;
}
