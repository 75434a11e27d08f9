import type { Role } from '#protocol';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { note, printResult } from '../output/print.js';

export default async function addUser(name: string, options: JsonOption & { role: Role }): Promise<void> {
  const client = connect();
  printResult(options, await client.addUser({ name, role: options.role }), ({ token }) => token);
  if (!options.json)
    note(`This token is not shown again. ${name} gives it to \`muster login ${client.endpoint.url}\`.`);
}
