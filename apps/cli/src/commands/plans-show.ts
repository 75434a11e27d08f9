import { allNamed } from '#client';
import { connect } from '../connect.js';
import { print } from '../output/print.js';

export default async function show(name: string): Promise<void> {
  const client = connect();
  const saved = (await allNamed((page) => client.plans(page))).find((each) => each.name === name);
  if (!saved) throw new Error(`You have no plan named ${name}. See \`muster plans\`.`);
  print(JSON.stringify(saved.plan, null, 2));
}
