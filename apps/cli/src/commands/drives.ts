import { allPages } from '#client';
import type { Drive } from '#protocol';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { DRIVE_LIST } from '../output/describe-drive.js';
import { printList } from '../output/print-list.js';

export default async function drives(options: SessionOption & { all?: boolean }): Promise<void> {
  const client = connect();
  const { session } = options;
  const found = await (options.all
    ? allPages<Drive>((last, limit) => client.drives({ session, before: last?.id, limit }))
    : client.drives({ session }));
  printList(options, found, DRIVE_LIST);
}
