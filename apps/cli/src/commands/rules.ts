import { connect } from '../connect.js';
import type { RuleFlags, SessionOption } from '../options.js';
import { table } from '../output/layout.js';
import { note, printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function rules(options: SessionOption & RuleFlags & { none?: boolean }): Promise<void> {
  const client = connect();
  const isChange = !!(options.allow ?? options.deny ?? options.none);
  const reference = await pickSession(client, options.session, isChange ? 'change' : 'read');
  const session = await (isChange
    ? client.setRules(reference, { allow: options.allow, deny: options.deny })
    : client.session(reference));
  const { allow = [], deny = [] } = session.rules ?? {};
  const rows = [...deny.map((rule) => ['deny', rule]), ...allow.map((rule) => ['allow', rule])];
  printResult(options, { allow, deny }, () => table(null, rows));
  if (rows.length === 0 && !options.json) note('There are no rules, so every dialog waits for a person.');
}
