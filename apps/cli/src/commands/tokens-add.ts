import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function addToken(name: string, options: JsonOption & { user?: string }): Promise<void> {
  printResult(options, await connect().addToken({ name, user: options.user }), ({ token }) => token);
}
