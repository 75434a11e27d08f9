import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function revokeToken(
  name: string,
  options: JsonOption & { user?: string },
): Promise<void> {
  printResult(
    options,
    await connect().revokeToken({ name, user: options.user }),
    ({ user }) => `The token ${name} of ${user} is revoked.`,
  );
}
