import { execFile } from 'node:child_process';
import { readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Injectable } from '@nestjs/common';

const VERSION_TIMEOUT_MS = 5000;

/** Reading the package is free, where starting some tools takes seconds and unpacks them into the home. */
async function findVersion(path: string): Promise<string | undefined> {
  const packageDir = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0];
  const printed = packageDir
    ? (JSON.parse(await readFile(join(packageDir, 'package.json'), 'utf8')) as { version: string }).version
    : (await promisify(execFile)(path, ['--version'], { timeout: VERSION_TIMEOUT_MS, killSignal: 'SIGKILL' }))
        .stdout;
  return /\d+\.\d+[\w.+-]{0,40}/.exec(printed)?.[0];
}

/** The version of each tool's program, found again whenever that file changes. */
@Injectable()
export class ToolVersions {
  private readonly known = new Map<string, { stamp: string; version: Promise<string | undefined> }>();

  async of(program: string): Promise<string | null> {
    try {
      const path = await realpath(program);
      const stamp = `${path} ${(await stat(path)).ctimeMs}`;
      if (this.known.get(program)?.stamp !== stamp)
        this.known.set(program, { stamp, version: findVersion(path) });
      return (await this.known.get(program)?.version) ?? null;
    } catch {
      return null;
    }
  }
}
