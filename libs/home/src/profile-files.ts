import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The profiles that a person has written. Editors' hidden and backup files are passed over. */
export function readProfileFiles(home: string): { path: string; text: string }[] {
  const dir = join(home, 'tools');
  return (existsSync(dir) ? readdirSync(dir) : [])
    .filter((name) => /^[^.].*\.(ya?ml|json)$/i.test(name))
    .sort()
    .map((name) => join(dir, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .map((path) => ({ path, text: new TextDecoder().decode(readFileSync(path)) }));
}
