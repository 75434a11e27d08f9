import { userInfo } from 'node:os';
import { checkUrl } from '../connect.js';
import { CliError } from '../exit.js';
import { announceReady, closeOnSignal } from '../local/foreground.js';
import { note, print } from '../output/print.js';

const SHORTEST_TOKEN = 24;

function serviceUrl(variable: string, example: string, scheme: RegExp): string {
  const url = process.env[variable]?.trim() ?? '';
  if (scheme.test(url)) return url;
  throw new CliError(
    'usage',
    `Set ${variable} to a URL such as ${example}, or run \`muster up\` to have one made.`,
  );
}

function tokenIn(variable: string): string | undefined {
  const token = process.env[variable]?.trim() || undefined;
  if (!token || (token.length >= SHORTEST_TOKEN && !/[^!-~]/.test(token))) return token;
  throw new CliError('usage', `${variable} needs ${SHORTEST_TOKEN} or more ASCII characters, and no spaces.`);
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container can run as a user who has no name.
    return 'admin';
  }
}

function pushOrigins(): string[] {
  return (process.env.MUSTER_PUSH_ORIGINS?.match(/[^\s,]+/g) ?? []).map((entry) => {
    const url = URL.parse(entry);
    if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
    throw new CliError(
      'usage',
      'MUSTER_PUSH_ORIGINS takes origins with no path, such as https://push.example.com, with commas between.',
    );
  });
}

export default async function coordinator({ host, port }: { host: string; port: number }): Promise<void> {
  const databaseUrl = serviceUrl(
    'DATABASE_URL',
    'postgresql://user:password@host/muster',
    /^postgres(ql)?:\/\//,
  );
  const redisUrl = serviceUrl('REDIS_URL', 'redis://:password@host', /^rediss?:\/\//);
  const adminToken = tokenIn('MUSTER_ADMIN_TOKEN');
  const metricsToken = tokenIn('MUSTER_METRICS_TOKEN');
  if (metricsToken && metricsToken === adminToken)
    throw new CliError('usage', 'MUSTER_METRICS_TOKEN must differ from MUSTER_ADMIN_TOKEN.');

  const days = process.env.MUSTER_EVENT_RETENTION_DAYS?.trim();
  if (days && !(Number(days) > 0)) {
    throw new CliError(
      'usage',
      'MUSTER_EVENT_RETENTION_DAYS takes a number of days above 0. Unset it to keep everything.',
    );
  }
  const retentionDays = days ? Number(days) : undefined;

  const { startCoordinator } = await import('../../../coordinator/src/main.js');
  const publicUrl = process.env.MUSTER_PUBLIC_URL ? checkUrl(process.env.MUSTER_PUBLIC_URL) : undefined;
  const running = await startCoordinator({
    databaseUrl,
    redisUrl,
    host,
    port,
    publicUrl,
    adminToken,
    metricsToken,
    retentionDays,
    pushOrigins: pushOrigins(),
    adminName: accountName(),
  }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is taken. Give another with --port.`) : error;
  });
  closeOnSignal(() => running.close());
  if (running.newAdminToken) {
    note("The first admin's token follows. It is not shown again; give it to `muster login`.");
    print(running.newAdminToken);
  }
  announceReady({ port: running.port });
}
