import type { Role } from '#protocol';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function setRole(name: string, role: Role, options: JsonOption): Promise<void> {
  printResult(options, await connect().setRole(name, role), () => `The role of ${name} is now ${role}.`);
}
