import { spawnSync } from 'node:child_process';

// An ordinary user's PATH often lacks the sbin folders.
const LOOPBACK_UP = '(PATH="$PATH:/usr/sbin:/sbin"; ip link set lo up 2>/dev/null || ifconfig lo up)';

/**
 * Wraps a command line so that it runs in a network namespace with loopback only. Where the OS allows none,
 * it says so and returns the command line as it is.
 */
export function loopbackOnly(argv) {
  const wrapper = process.getuid() === 0 ? asRoot() : asOrdinaryUser();
  const probe = spawnSync(wrapper[0], [...wrapper.slice(1), 'true'], { encoding: 'utf8' });
  if (probe.status === 0) return [...wrapper, ...argv];
  const reason = probe.error?.message ?? probe.stderr.trim();
  console.error(`No loopback-only network namespace here (${reason}), so the agents can reach the network.`);
  return argv;
}

function asRoot() {
  return ['unshare', '--net', 'sh', '-c', `${LOOPBACK_UP} && exec "$@"`, 'sh'];
}

/** The user keeps their uid, since Postgres refuses root, and holds capabilities only to bring loopback up. */
function asOrdinaryUser() {
  const script = `${LOOPBACK_UP} && exec setpriv --inh-caps=-all --ambient-caps=-all "$@"`;
  return ['unshare', '--net', '--map-current-user', '--keep-caps', 'sh', '-c', script, 'sh'];
}
