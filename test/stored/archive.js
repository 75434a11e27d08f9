// A folder as one JSON value, since a worker's home holds links and git repositories, which git cannot commit.
import { isUtf8 } from 'node:buffer';
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

export function pack(root, folder) {
  const entries = readdirSync(join(root, folder)).flatMap((name) => {
    const path = join(folder, name);
    const stat = lstatSync(join(root, path));
    if (stat.isSymbolicLink()) return [[path, { link: readlinkSync(join(root, path)) }]];
    if (stat.isDirectory()) return [[path, { folder: true }], ...Object.entries(pack(root, path))];
    if (!stat.isFile() || name.endsWith('.sample')) return [];
    const bytes = readFileSync(join(root, path));
    const content = isUtf8(bytes) ? { text: bytes.toString() } : { base64: bytes.toString('base64') };
    return [[path, { mode: stat.mode & 0o777, ...content }]];
  });
  return Object.fromEntries(entries);
}

export function unpack(root, archive) {
  for (const [path, { link, folder, mode, text, base64 }] of Object.entries(archive)) {
    const target = join(root, path);
    mkdirSync(folder ? target : dirname(target), { recursive: true, mode: 0o700 });
    if (link) symlinkSync(link, target);
    else if (!folder) writeFileSync(target, text ?? Buffer.from(base64, 'base64'), { mode });
  }
}
