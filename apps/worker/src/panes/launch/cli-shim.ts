import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makePrivateDir } from '#home';
import { log } from '#log';

const CLI = fileURLToPath(new URL('../../../../cli/src/main.js', import.meta.url));

function quoted(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

export function shimDir(workerDir: string): string {
  return join(workerDir, 'bin');
}

/** Gives agents a `muster` command, however Muster was installed. It is swapped in whole, as one may be running it. */
export function writeShim(workerDir: string): void {
  try {
    const path = join(makePrivateDir(shimDir(workerDir)), 'muster');
    writeFileSync(`${path}.new`, `#!/bin/sh\nexec ${quoted(process.execPath)} ${quoted(CLI)} "$@"\n`, {
      mode: 0o700,
    });
    renameSync(`${path}.new`, path);
  } catch (err) {
    // On a full disk the worker must still start, to look after its agents.
    log.warn({ err }, 'could not write the `muster` command for agents');
  }
}
