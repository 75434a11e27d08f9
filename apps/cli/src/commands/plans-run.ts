import { allNamed } from '#client';
import type { Drive } from '#protocol';
import { connect } from '../connect.js';
import { awaitVerdict, requireYes, startDrive, type PlaceFlags } from '../drives/start-drive.js';
import { DRIVE_LIST } from '../output/describe-drive.js';
import { printList } from '../output/print-list.js';
import { progress } from '../output/progress.js';
import { Patience } from '../patience.js';

export default async function run(names: string[], options: PlaceFlags): Promise<void> {
  const client = connect();
  const patience = new Patience(options.timeout);
  const saved = (await allNamed((page) => client.plans(page))).map(({ name }) => name);
  // All are looked up first, so that one wrong name runs nothing.
  const missing = names.find((name) => !saved.includes(name));
  if (missing ?? saved.length === 0)
    throw new Error(`You have no plan${missing ? ` named ${missing}` : 's'}. See \`muster plans\`.`);

  const drives: Drive[] = [];
  for (const plan of names.length > 0 ? names : saved) {
    progress(`Running ${plan}`);
    drives.push(await awaitVerdict(client, await startDrive(client, options, { plan }), patience));
    if (drives.at(-1)!.state !== 'ended') break;
  }
  printList(options, drives, DRIVE_LIST);
  requireYes(drives, patience);
}
