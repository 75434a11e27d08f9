import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '#protocol/plain';

type ProfileFile = { path: string } & ({ text: string } | { fault: string });

/** A file that cannot be read spoils its own tool alone. */
function read(path: string): ProfileFile[] {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return [];
    return [{ path, text: decodeText(readFileSync(path), path) }];
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return [{ path, fault: code ? `${path}: cannot be read (${code}); make it a readable file.` : message }];
  }
}

/** The profiles that a person has written. Editors' hidden and backup files are passed over. */
export function readProfileFiles(home: string): ProfileFile[] {
  const dir = join(home, 'tools');
  return (existsSync(dir) ? readdirSync(dir) : [])
    .filter((name) => /^[^.].*\.(ya?ml|json)$/i.test(name))
    .sort()
    .flatMap((name) => read(join(dir, name)));
}
